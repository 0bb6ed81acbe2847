"""What each mode has to say, and the pieces that the modes share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from icepool import Die
from markupsafe import Markup

from flashpoint_engine.core.steps import Steps
from flashpoint_engine.core.words import percent, rounded
from flashpoint_engine.wargame.combat.firing import Aim
from flashpoint_widgets.ui.charts import Bar, bars
from flashpoint_widgets.ui.parts import Tone

from . import drawings


@dataclass(frozen=True, kw_only=True)
class Report:
    summary: str
    steps: Steps
    results: dict[str, str] = field(default_factory=dict)
    switches: Sequence[str] = ()
    needs: Sequence[Markup] = ()
    funnels: Sequence[Markup] = ()
    charts: Sequence[Markup] = ()
    squads: Sequence[Markup] = ()
    example: Markup | None = None


def weights_of(die: Die[int]) -> list[int]:
    return [die.quantity(count) for count in range(die.max_outcome() + 1)]


def mean_hits(aims: Sequence[Aim]) -> Fraction:
    return sum((aim.mean_hits for aim in aims), Fraction(0))


def funnel(
    caption: str,
    counts: dict[str, Fraction | int],
    chances: dict[str, Fraction],
    tone: Tone = "accent",
) -> Markup:
    """Average counts, drawn against the largest, and then chances, drawn against certainty."""
    widest = max(counts.values()) or 1
    rows = [Bar(label, Fraction(n, widest), rounded(n), tone) for label, n in counts.items()]
    rows += [Bar(label, chance, percent(chance), "bad") for label, chance in chances.items()]
    return bars(caption, rows, full=1)


def to_hit(aims: Sequence[Aim], place: int) -> Markup:
    aim = aims[place]
    if aim.barred:
        return drawings.notice(titled("To hit", aims, place), "cannot fire", aim.steps)
    return drawings.need(titled("To hit", aims, place), aim.hit)


def titled(roll: str, aims: Sequence[Aim], place: int) -> str:
    """The name of a roll, with its weapon when there are several."""
    weapon = aims[place].group.weapon.name or f"weapon {place + 1}"
    return f"{roll}, {weapon}" if len(aims) > 1 else roll


def silence(aims: Sequence[Aim]) -> str:
    """Why nothing is fired, or nothing if something is."""
    return "" if any(aim.shots for aim in aims) else aims[0].steps[-1].text
