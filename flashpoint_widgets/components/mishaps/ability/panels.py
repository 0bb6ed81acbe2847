"""The calculator's controls, its sheet of abilities and its ladder of Levels."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.mishaps import MishapsRules, sample_abilities, sample_characters
from flashpoint_engine.mishaps.actor import Tally
from flashpoint_engine.mishaps.scores import level_of, levels, written
from flashpoint_widgets.runtime.spec import Show
from flashpoint_widgets.ui import controls
from flashpoint_widgets.ui.controls import Control
from flashpoint_widgets.ui.html import tag
from flashpoint_widgets.ui.marks import against_card, changed

from .inputs import Inputs, Seat, Side

_SLIDER_END = 80
_STEPPER_END = 4


def all_controls(rules: MishapsRules, inputs: Inputs, show: Show) -> dict[str, list[Control]]:
    """By part. A part holds the controls of both sides, which their paths tell apart."""
    modes = {"attempt": "Attempt a task", "contest": "Contest"}
    groups = {"mode": [controls.choice("mode", "What is happening?", inputs.mode, modes)]}
    for seat, side in inputs.sides.items():
        for part, members in _side_controls(rules, seat, side).items():
            groups.setdefault(part, []).extend(members)
    if inputs.mode == "attempt":
        text = f"{inputs.challenge}, {level_of(rules, inputs.challenge).name}"
        groups["challenge"] = [
            controls.slider(
                "challenge", "Challenge Score", inputs.challenge, 1, _slider_end(rules), text=text
            )
        ]
        if "sheet" in show:
            del groups["ability"]
    return groups


def _slider_end(rules: MishapsRules) -> int:
    return max(_SLIDER_END, rules.levels.godlike, rules.player_scores.highest)


def _side_controls(rules: MishapsRules, seat: Seat, side: Side) -> dict[str, list[Control]]:
    abilities, who = sample_abilities(), side.who
    cast = {one.name: one.name for one in sample_characters()}
    scored = {
        one.name: f"{one.name} {written(who.score(rules, abilities, one.name))}"
        for one in abilities.every
    }
    allowed = rules.player_scores
    span = (1, _slider_end(rules)) if side.monster else (allowed.lowest, allowed.highest)
    primaries = {abilities.primary[n].name: who.scores[n] for n in abilities.sources(side.ability)}
    prices = {n: f"{grit} Grit" if grit else "None" for n, grit in enumerate(rules.grit.payments)}
    buys = f"Buys {counted(side.bought, 'Upshift')}." if side.bought else "Grit buys Upshifts."
    ready = side.but(scores={}).who
    printed = {one.name: score for one, score in zip(abilities.primary, ready.scores, strict=True)}
    beyond = () if side.monster else who.barred(rules, abilities)
    limits = f"A player character's Scores run from {allowed.lowest} to {allowed.highest}"
    warning = f"{limits}, unlike this {listed(beyond)}." if beyond else ""
    character = changed("Character", who != ready)
    return {
        "character": [controls.menu(f"{seat}.character", character, side.character, cast)],
        "ability": [controls.menu(f"{seat}.ability", "Ability", side.ability, scored)],
        "score": [
            controls.slider(
                f"{seat}.scores.{name}", against_card(name, score, printed[name]), score, *span
            )
            for name, score in primaries.items()
        ],
        "monster": [
            controls.toggle(f"{seat}.monster", "Not a player character", side.monster, hint=warning)
        ],
        "shifts": [
            controls.stepper(f"{seat}.{field}", label, count, 0, max(count, _STEPPER_END))
            for field, label, count in (
                ("upshifts", "Free Upshifts", side.upshifts),
                ("downshifts", "Downshifts", side.downshifts),
            )
        ],
        "grit": [controls.choice(f"{seat}.bought", "Grit paid", side.bought, prices, hint=buys)],
    }


def sheet(rules: MishapsRules, side: Side) -> dict[str, Any]:
    """All the abilities, with those that feed or follow the chosen one marked as linked."""
    abilities, who = sample_abilities(), side.who
    chosen = abilities.find(side.ability)
    parents = {one.name: one.primaries for one in abilities.derived}
    followers = [name for name, pair in parents.items() if chosen.name in pair]
    linked = parents.get(chosen.name, followers)
    link = "It comes from" if chosen.name in parents else "It feeds"
    tiles = [
        {
            "name": one.name,
            "score": written(who.score(rules, abilities, one.name)),
            "original": not one.sample,
            "linked": one.name in linked,
        }
        for one in abilities.every
    ]
    return {
        "primary": tiles[: len(abilities.primary)],
        "derived": tiles[len(abilities.primary) :],
        "chosen": chosen.name,
        "about": f"{chosen.name} is for {chosen.covers}. {link} {' and '.join(linked)}.",
    }


def ladder(rules: MishapsRules, climbers: Mapping[str, Tally]) -> Markup:
    """A rung for each Level, highest first, with each number's climb in a column of its own."""
    reached = [
        [level_of(rules, stage.value).lowest for stage in tally.stages]
        for tally in climbers.values()
    ]
    tones = ("ours", "theirs")
    rungs = (
        tag(
            "tr",
            tag("th", tag("b", level.name), " ", tag("small", level.span), scope="row"),
            (
                _rung(tally, starts, level.lowest, tone)
                for tally, starts, tone in zip(climbers.values(), reached, tones, strict=False)
            ),
        )
        for level in reversed(levels(rules))
    )
    heads = (
        tag("th", name, scope="col", class_=f"fp-tone-{tone}")
        for name, tone in zip(climbers, tones, strict=False)
    )
    return tag(
        "table",
        tag("caption", "The ladder of Levels", class_="fp-unseen"),
        tag("thead", tag("tr", tag("th", "Level", scope="col"), heads)),
        tag("tbody", rungs),
        class_="fp-ladder",
    )


def _rung(tally: Tally, starts: list[int], start: int, tone: str) -> Markup:
    marks = [
        tag(
            "span",
            tag("b", written(stage.value)),
            " ",
            tag("small", stage.cause),
            class_="fp-stage fp-reached" if stage is tally.stages[-1] else "fp-stage",
        )
        for stage, its_start in zip(tally.stages, starts, strict=True)
        if its_start == start
    ]
    climbed = " fp-climbed" if start <= starts[-1] else ""
    return tag("td", tag("div", reversed(marks)), class_=f"fp-tone-{tone}{climbed}")
