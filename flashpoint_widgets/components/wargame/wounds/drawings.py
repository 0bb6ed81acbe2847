"""The widget's pictures: dice needed, range bands, distributions, a squad's wounds, a roll."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil

from markupsafe import Markup

from flashpoint_engine.core.steps import Steps
from flashpoint_engine.core.words import counted, inches, percent
from flashpoint_engine.wargame.combat.morale import MoraleTest
from flashpoint_engine.wargame.combat.rolls import Need, Roll
from flashpoint_engine.wargame.combat.troops import Troop
from flashpoint_engine.wargame.combat.vehicles import Impact
from flashpoint_engine.wargame.rules import D6
from flashpoint_widgets.ui.charts import Bar, columns
from flashpoint_widgets.ui.html import join, rule_link, tag
from flashpoint_widgets.ui.parts import Tone, dice, die

from .matchup import Matchup
from .panel import ruler_length

_FACES = range(1, D6 + 1)
_MOST_COLUMNS = 32
_MOST_DRAWN = 60
_MOST_PIPS = 6
_SLIGHT = Fraction(1, 2000)


def _direction(low_is_good: bool) -> str:
    return "low is good" if low_is_good else "high is good"


def _need_row(title: str, words: str, note: str, faces: object, why: Steps) -> Markup:
    return tag(
        "div",
        tag("p", tag("span", title, class_="fp-label"), tag("b", words), class_="fp-need-title"),
        tag("div", faces, tag("span", note, class_="fp-hint"), class_="fp-dice"),
        tag(
            "p", (tag("span", s.text, " ", rule_link(s.rule)) for s in why), class_="fp-why fp-hint"
        ),
        class_="fp-need",
    )


def need(title: str, needed: Need) -> Markup:
    faces = tag(
        "span",
        (die(f, sides=needed.sides, good=needed.passes(f)) for f in needed.faces),
        class_="fp-dice-row",
    )
    note = f"{needed.ways} in {needed.sides}, {_direction(needed.low_is_good)}"
    return _need_row(title, needed.words, note, faces, needed.steps)


def morale_need(title: str, test: MoraleTest, why: Steps) -> Markup:
    note = f"Holds {percent(test.holds)} of the time, {_direction(True)}"
    return _need_row(title, test.words, note, None, why)


def damage_need(title: str, impact: Impact) -> Markup:
    if not impact.effects:
        return notice(title, "no effect", impact.steps)
    bands = (
        tag(
            "span",
            tag(
                "span",
                (
                    die(f, good=effect != "nothing")
                    for f in _FACES
                    if impact.effects[f - 1] == effect
                ),
                class_="fp-dice-row",
            ),
            effect,
            class_="fp-band",
        )
        for effect in dict.fromkeys(impact.effects)
    )
    return _need_row(title, _direction(False), "", bands, impact.steps)


def notice(title: str, words: str, why: Steps) -> Markup:
    """A step of the attack that has no dice to show."""
    return _need_row(title, words, "", None, why)


def ranges(matchup: Matchup) -> Markup:
    """Each weapon's range bands, with a mark at the target's distance."""
    length = ruler_length(matchup)

    def ruler(name: str, effective: float, longest: float) -> Markup:
        bands = (("Effective", effective), ("Long", longest - effective), ("", length - longest))
        drawn = (
            tag("span", words, class_=f"fp-zone fp-zone-{i}", style=f"width:{size / length:.2%}")
            for i, (words, size) in enumerate(bands)
        )
        mark = tag("span", class_="fp-mark", style=f"left:{matchup.distance / length:.2%}")
        words = f"effective to {inches(effective)}, long to {inches(longest)}"
        return join(
            tag("div", drawn, mark, class_="fp-ruler", aria_hidden="true"),
            tag("p", f"{name}: {words}" if name else words.capitalize(), class_="fp-hint"),
        )

    weapons = (each.weapon for each in matchup.weapons)
    return tag(
        "div", (ruler(w.name, w.effective_range, w.max_range) for w in weapons), class_="fp-ranges"
    )


def distribution(
    weights: Sequence[int], axis: str, at_least: bool, tones: Mapping[int, Tone] | Tone = "accent"
) -> Markup:
    """A column for each count. The slight ends of a long run are pooled, never dropped."""
    total, likeliest = sum(weights), max(range(len(weights)), key=weights.__getitem__)
    tails = [*reversed([*accumulate(reversed(weights))]), 0]
    starts = list(range(len(weights)))
    if len(starts) > _MOST_COLUMNS // 2:
        slight = total * _SLIGHT
        seen = [n for n in starts if tails[n] > slight and total - tails[n + 1] > slight]
        width = ceil(len(seen) / _MOST_COLUMNS)
        starts = [0, *range(seen[0] + width, seen[-1] + 1, width)]

    bars = []
    for low, end in zip(starts, [*starts[1:], len(weights)], strict=True):
        chance = Fraction(tails[low] - (0 if at_least else tails[end]), total)
        if at_least or end == low + 1:
            label = f"{low}+" if at_least else str(low)
        else:
            label = f"{low}+" if end == len(weights) else f"{low}–{end - 1}"
        tone = tones if isinstance(tones, str) else tones.get(low, "neutral")
        bars.append(Bar(label, chance, percent(chance), tone))
    if at_least:
        count = max(1, *(n for n, tail in enumerate(tails) if 2 * tail >= total))
        caption = f"{axis}: at least {count}, {percent(Fraction(tails[count], total))} of the time"
    else:
        chance = Fraction(weights[likeliest], total)
        caption = f"{axis}: most likely {likeliest}, {percent(chance)} of the time"
    return columns(caption, axis, "Chance", bars, full=1 if at_least else None)


def squad(caption: str, troop: Troop, wounded: Iterable[int]) -> Markup:
    """A base for each model, with its Hit Points. The fallen are crossed out."""
    taken = Counter(wounded)

    def base(index: int) -> Markup:
        full = troop.soldiers[index].hit_points
        left = max(0, full - taken[index])
        pips = (tag("i", class_="fp-kept" if pip < left else "fp-lost") for pip in range(full))
        return tag(
            "span",
            "✕" if not left else pips if full <= _MOST_PIPS else left,
            class_="fp-base" if left else "fp-base fp-fallen",
            role="img",
            aria_label=f"{left} of {counted(full, 'Hit Point')} left",
        )

    models = len(troop.soldiers)
    more = f"and {models - _MOST_DRAWN} more" if models > _MOST_DRAWN else None
    bases = tag("div", map(base, range(min(models, _MOST_DRAWN))), more, class_="fp-row")
    return tag("figure", tag("figcaption", caption), bases, class_="fp-chart")


def rolled(rolls: Sequence[Roll], verdict: str) -> Markup:
    def handful(roll: Roll) -> Markup:
        hidden = len(roll.faces) - _MOST_DRAWN
        result = f"and {hidden} more: {roll.result}" if hidden > 0 else roll.result
        how = f"{roll.needs}; {_direction(roll.low_is_good)}" if roll.faces else roll.needs
        return tag(
            "li",
            tag("p", tag("b", roll.purpose), " ", tag("span", f"({how})", class_="fp-hint")),
            dice(roll.faces[:_MOST_DRAWN], result, sides=roll.sides, good=roll.passed),
        )

    return join(
        tag("ol", map(handful, rolls), class_="fp-handfuls"), tag("p", verdict, class_="fp-verdict")
    )
