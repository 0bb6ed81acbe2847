"""What each difference does to the odds by itself: B, set beside B with only that one undone."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ..core.errors import FlashpointError
from ..core.words import counted, listed, percent
from ..edition import Edition
from ..edition.differences import Difference, Kind
from ..house_rules import changed, value_of
from ..simulation import simulate
from ..wargame.forces.roster import Roster
from ..wargame.traits.trait import NOT_COUNTED, merged
from .probes import Impact, Probe, Progress, impact_of, outcome_of, rank, tracked
from .rosters import Profile, Rosters, is_measured_field
from .standard import is_measured
from .trait_questions import trait_questions, without_effects
from .unit_questions import new_profile_questions, unit_questions

UNMEASURED = "No question measures this: only play will show."
_ONLY_WORDS = "Words change no odds."
_SEED = 1


@dataclass(frozen=True)
class _Sides:
    a: Edition
    b: Edition
    probes: Sequence[Probe]
    """The standard questions and the designer's own."""
    battles: int


def with_effects(
    found: Sequence[Difference],
    a: Edition,
    b: Edition,
    probes: Sequence[Probe],
    battles: int = 0,
    progress: Progress | None = None,
) -> Iterator[Difference]:
    """`battles` is how many simulated games a new or changed scenario gets under each side."""
    sides = _Sides(a, b, probes, battles)
    for difference in tracked(found, progress):
        try:
            effect = _EFFECTS[difference.kind](difference, sides)
        except FlashpointError as error:
            effect = f"It cannot be measured by itself: {error}."
        yield replace(difference, effect=effect)


def _moves(impacts: Iterable[Impact]) -> str:
    """The biggest move among these questions, and how many others there are."""
    asked = list(impacts)
    moved = [impact for impact in asked if impact.possible and impact.moved]
    if not moved:
        barred = next((i for i in asked if bool(i.a.answer) != bool(i.b.answer)), None)
        if barred:
            side = "without" if barred.a.answer else "with"
            return f"“{barred.name}” can be answered only {side} it."
        return f"It moves none of {counted(len(asked), 'question')}." if asked else UNMEASURED
    top = max(moved, key=lambda impact: rank(impact.biggest))
    before, after, _ = top.biggest.words
    label = top.biggest.measure.label
    others = f" It moves {counted(len(moved) - 1, 'other question')}." if len(moved) > 1 else ""
    return f"{top.name}: “{label}” goes from {before} to {after}.{others}"


def _of_setting(difference: Difference, sides: _Sides) -> str:
    key, before, after = difference.key, sides.a.rules, sides.b.rules
    if not is_measured(key):
        return UNMEASURED
    try:
        before = changed(after, {key: value_of(before, key)})
    except FlashpointError:
        # B's other settings need this one, so it is tried on A alone.
        after = changed(before, {key: value_of(after, key)})
    return _moves(impact_of(p, before, after) for p in sides.probes if p.game == difference.game)


def _of_trait(difference: Difference, sides: _Sides) -> str:
    name, rules = difference.key.casefold(), sides.b.rules
    old, new = (
        next((trait for trait in side.traits if trait.name.casefold() == name), None)
        for side in (sides.a, sides.b)
    )
    if not any(trait and trait.effects for trait in (old, new)):
        return NOT_COUNTED if new else ""
    before, after = sides.a.rules, rules
    if old and new:
        before = rules.but(wargame=rules.wargame.but(traits=merged(rules.wargame.traits, [old])))
    elif new:
        before = without_effects(rules, new)
    elif old:
        after = without_effects(before, old)
    return _moves(impact_of(p, before, after) for p in trait_questions(sides.a, sides.b, name))


def _row(roster: Roster, difference: Difference) -> Profile:
    name = difference.key
    return roster.unit(name) if difference.table == "units" else roster.weapon(name)


def _of_profile(difference: Difference, sides: _Sides) -> str:
    roster, rules, table, field = sides.b.roster, sides.b.rules, difference.table, difference.field
    if not field:
        if difference.status == "removed":
            return ""
        figures = []
        for probe in new_profile_questions(sides.b.fielded, table, difference.key):
            outcome = outcome_of(probe, rules)
            if outcome.answer:
                first = Impact(probe.name, probe.game, outcome, outcome).shifts[0]
                figures.append(f"{probe.name}: “{first.measure.label}” is {first.words[1]}.")
        return " ".join(figures)
    if field == "flavour":
        return _ONLY_WORDS
    if not is_measured_field(field):
        return UNMEASURED
    old, new = (_row(side.roster, difference) for side in (sides.a, sides.b))
    rows = getattr(roster, table)
    undone = (r.model_copy(update={field: getattr(old, field)}) if r is new else r for r in rows)
    # The field that is undone may name a weapon that only A has.
    weapons = {w.name.casefold(): w for w in (*sides.a.roster.weapons, *roster.weapons)}
    earlier = roster.model_copy(update={"weapons": (*weapons.values(),), table: (*undone,)})
    return _moves(impact_of(p, rules, rules) for p in unit_questions(Rosters(earlier, roster)))


def _of_price(difference: Difference, sides: _Sides) -> str:
    old, new = (getattr(_row(s.roster, difference), difference.field) for s in (sides.a, sides.b))
    if not (old and new):
        return "No roll changes."
    more = f"{percent(abs(old / new - 1))} {'fewer' if new > old else 'more'}"
    return f"No roll changes, but the same points buy {more}."


def _of_scenario(difference: Difference, sides: _Sides) -> str:
    if difference.status == "removed":
        return ""

    def forces(side: Edition) -> str:
        scenario = side.scenario(difference.key)
        return listed(f"{player.name} {scenario.cost(player)}" for player in scenario.players)

    def wins(side: Edition) -> str:
        played = simulate(side.scenario(difference.key), sides.battles, _SEED, side)
        shares = ((name, played.wins(name)) for name in played.players)
        return listed(f"{name} {percent(w.share)} ({w.interval_words})" for name, w in shares)

    def both(words: Callable[[Edition], str]) -> str:
        now = words(sides.b)
        before = words(sides.a) if difference.status == "changed" else now
        return now if before == now else f"{now}; before, {before}"

    games = counted(sides.battles, "simulated game")
    outcome = f"Wins in {games}: {both(wins)}." if sides.battles else "Only play shows who wins."
    return f"Points: {both(forces)}. {outcome}"


_EFFECTS: Mapping[Kind, Callable[[Difference, _Sides], str]] = {
    "setting": _of_setting,
    "wording": lambda *_: _ONLY_WORDS,
    "note": lambda *_: _ONLY_WORDS,
    "new_rule": lambda *_: "Players apply it, so it is not counted in the odds.",
    "trait": _of_trait,
    "unit": _of_profile,
    "weapon": _of_profile,
    "price": _of_price,
    "scenario": _of_scenario,
    "book": lambda *_: "",
}
