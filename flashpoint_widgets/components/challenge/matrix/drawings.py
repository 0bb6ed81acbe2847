"""Pictures of a challenge that the widget and the book's figures share."""

from collections.abc import Mapping
from fractions import Fraction

from markupsafe import Markup

from flashpoint_engine.challenge import (
    COSTS,
    SIDES,
    Action,
    ChallengeRules,
    Cost,
    Roll,
    Scene,
    Side,
)
from flashpoint_engine.challenge.scene import cost_at, least_left
from flashpoint_engine.core.words import figure, percent
from flashpoint_widgets.ui.charts import Bar, bars
from flashpoint_widgets.ui.html import tag
from flashpoint_widgets.ui.parts import Tone, die

TONES: dict[Side, Tone] = {"party": "ours", "opposition": "theirs"}
_MOST_TICKS = 40


def tracks(before: Scene, after: Scene | None = None, you: Side | None = None) -> Markup:
    """Both Dispositions on one scale. A loss is hatched and a gain is dotted."""
    after = after or before
    ends = (before.party, before.opposition, after.party, after.opposition)
    scale = max(before.party_start, before.opposition_start, *ends)

    def span(kind: str, start: int, stop: int) -> Markup:
        place = f"left:{100 * start / scale:.2f}%;width:{100 * (stop - start) / scale:.2f}%"
        return tag("i", class_=f"fp-track-{kind}", style=place)

    def track(side: Side) -> Markup:
        old, new, start = (
            getattr(before, side),
            getattr(after, side),
            getattr(before, f"{side}_start"),
        )
        kept = min(old, new)
        return tag(
            "div",
            tag("span", side.title(), " (you)" if side == you else "", class_="fp-track-name"),
            tag(
                "span",
                f"{old} → " if new != old else "",
                tag("b", new),
                f" of {start}",
                class_="fp-track-value",
            ),
            tag(
                "span",
                span("start", 0, start),
                span("kept", 0, kept),
                span("lost", kept, old),
                span("gained", kept, new),
                class_="fp-track-bar",
                style=f"--fp-ticks:{scale if scale <= _MOST_TICKS else 1}",
                aria_hidden="true",
            ),
            class_=f"fp-track fp-tone-{TONES[side]}",
            data_side=side,
        )

    return tag(
        "div", map(track, SIDES), class_="fp-tracks", role="group", aria_label="Dispositions"
    )


def rolled(rules: ChallengeRules, rolls: tuple[Roll, Roll]) -> Markup:
    """Both dice of a check, each with its sum."""
    sums = (
        tag(
            "span",
            tag("span", side.title(), class_="fp-track-name"),
            die(roll.face, rules.check_die),
            f"{'−' if roll.modifier < 0 else '+'} {abs(roll.modifier)} = ",
            tag("b", figure(roll.total)),
            class_=f"fp-rolled fp-tone-{TONES[side]}",
        )
        for side, roll in zip(SIDES, rolls, strict=True)
    )
    return tag("div", sums, tag("span", "High is good.", class_="fp-hint"), class_="fp-dice")


def cost_spans(rules: ChallengeRules, start: int) -> dict[Cost, str]:
    """What a winner who began at `start` has left at each cost: "5–7", or "–" if nothing fits."""
    least = least_left(rules, start)
    # A side at 0 can win only by a level finish.
    lowest = 1 if rules.level_finish == "draw" else 0
    top = start if rules.healing == "capped" else max(start, least["minor"])
    spans: dict[Cost, str] = {}
    for cost in COSTS:
        fits = [left for left in range(lowest, top + 1) if cost_at(least, left) == cost]
        if cost == "minor" and rules.healing == "uncapped":
            spans[cost] = f"{fits[0]}+"
        else:
            spans[cost] = "–".join(map(str, sorted({*fits[:1], *fits[-1:]}))) or "–"
    return spans


def cost_bars(costs: Mapping[Cost, float | Fraction]) -> Markup:
    chances = {cost: costs.get(cost, 0) for cost in COSTS}
    rows = [Bar(cost.title(), p, percent(p)) for cost, p in chances.items()]
    return bars("Chance that the party wins at each cost", rows, full=1)


def mix_bars(side: Side, mix: Mapping[Action, float]) -> Markup:
    rows = [Bar(action.title(), p, percent(p), TONES[side]) for action, p in mix.items()]
    return bars(f"The {side}'s best first pick", rows, full=1)
