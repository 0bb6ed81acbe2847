"""Grenades, whose hits land on every model in the blast (W17)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import comb, prod

from flashpoint_engine.core.chance.dice import Dice, rolled_for
from flashpoint_engine.core.chance.trials import Weights, success_weights
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted, figure

from ..rules import WargameRules
from .firing import aim, to_wound
from .morale import roll_for_losses
from .rolls import Log, Played
from .troops import Hull, Troop, casualty_table, losses_step
from .vehicles import HullDamage, roll_hits
from .volleys import Shots, Volley, VolleyOdds, odds_of_losses, set_up

MOST_BLAST_WORK = 12_500
"""Totals of hits to consider, times models caught. Exact fractions grow with both."""


@dataclass(frozen=True, slots=True)
class Caught:
    """The models of one unit that are in a blast, by their places among its soldiers."""

    troop: Troop
    models: tuple[int, ...]
    name: str = "the target"


@dataclass(frozen=True, slots=True)
class BlastLosses:
    wounded: tuple[int, ...]
    after: Troop
    casualties: int
    retreats: bool


@dataclass(frozen=True, kw_only=True)
class BlastPlayed(Played):
    troops: tuple[BlastLosses, ...]
    hulls: tuple[HullDamage, ...]


def is_caught(rules: WargameRules, gap: float) -> bool:
    """Whether a model is caught, when this far from the edge of the one aimed at."""
    return round(gap, 6) <= rules.blast_radius


def _blast_step(rules: WargameRules, models: int) -> Step:
    return Step(
        "W17",
        f"A grenade that hits also hits everyone within {figure(rules.blast_radius)}″ of its "
        f"mark, which catches {counted(models, 'model')} in all. Each is rolled for separately, "
        "and keeps its own wounds.",
    )


def roll_blast(
    rules: WargameRules,
    volley: Volley,
    caught: Sequence[Caught],
    dice: Dice,
    hulls: Sequence[Hull] = (),
) -> BlastPlayed:
    """Throw a volley's grenades at one spot. Friend or foe, each unit uses its own cover."""
    log = Log(dice)
    aims = [aim(rules, group) for group in volley]
    landed = [(each, hits) for each in aims if (hits := each.roll(log))]
    if landed:
        log.steps.append(_blast_step(rules, sum(len(unit.models) for unit in caught) + len(hulls)))
    troops = []
    for unit in caught:
        wounded: list[int] = []
        told: set[Step] = set()
        for place, index in enumerate(unit.models, 1):
            for each, hits in landed:
                need = to_wound(rules, each.group.weapon, unit.troop, unit.troop.soldiers[index])
                log.steps += [step for step in need.steps if step not in told]
                told.update(need.steps)
                purpose = each.purpose(f"To wound model {place} of {unit.name}")
                wounded += [index] * log.roll(need, hits, purpose, "wound")
        after = unit.troop.after(wounded)
        casualties = len(unit.troop.soldiers) - len(after.soldiers)
        if landed:
            log.steps.append(losses_step(len(wounded), casualties, unit.name))
        with rolled_for(unit.name):
            morale = roll_for_losses(rules, unit.troop, after, dice)
        log.include(morale)
        troops.append(BlastLosses(tuple(wounded), morale.after, casualties, morale.retreats))
    damage = tuple(roll_hits(rules, landed, hull, log) for hull in hulls)
    return BlastPlayed(
        rolls=tuple(log.rolls), steps=tuple(log.steps), troops=tuple(troops), hulls=damage
    )


def blast_odds(rules: WargameRules, volley: Volley, target: Troop, in_blast: int) -> VolleyOdds:
    """The exact odds of `roll_blast` on `in_blast` models of a unit whose models are all alike."""
    if len(set(target.soldiers)) > 1:
        raise InvalidInputError("target: exact odds of a blast need models that are all alike")
    parts, hit_points = set_up(rules, volley, target), target.soldiers[0].left
    losses = _deaths(parts, hit_points, in_blast)
    _, remains = casualty_table(rules, target, target.hit_points_left)
    mean = sum((part.aim.shots * part.chance for part in parts), Fraction(0)) * in_blast
    return odds_of_losses(rules, parts, mean, losses, remains, _blast_step(rules, in_blast))


def _deaths(parts: Sequence[Shots], hit_points: int, caught: int) -> Weights:
    """The models share the hits, so their fates are independent only once the hits are known."""
    by_wound: dict[Fraction, list[tuple[int, Fraction]]] = {}
    for part in parts:
        if part.chance:
            by_wound.setdefault(part.wound.chance, []).append((part.aim.shots, part.aim.hit.chance))
    work = caught * prod(1 + sum(n for n, _ in trials) for trials in by_wound.values())
    if work > MOST_BLAST_WORK:
        raise InvalidInputError(
            f"target.in_blast: too many grenades for a blast on {counted(caught, 'model')}; "
            f"grenades times models caught may be up to about {MOST_BLAST_WORK:,}, and the "
            "counts of grenades that wound on different rolls multiply too"
        )

    # For each way the hits can fall: its weight, and the weights of the wounds that one model
    # can take and live, out of `whole`.
    cases, whole = [(1, [1] + [0] * (hit_points - 1))], 1
    for wound, trials in by_wound.items():
        hits, sides = success_weights(trials), wound.denominator
        hurt, spared = wound.numerator, sides - wound.numerator
        scale = sides ** (len(hits) - 1)
        grown = []
        for weight, start in cases:
            alive = [ways * scale for ways in start]
            for hit_weight in hits:
                if hit_weight:
                    grown.append((weight * hit_weight, alive))
                alive = [(b * spared + a * hurt) // sides for a, b in pairwise([0, *alive])]
        cases, whole = grown, whole * scale

    # `named[n]` weighs n chosen models all living. Differences then turn each of the others,
    # one at a time, from "either way" into "dead".
    named = [0] * (caught + 1)
    for weight, alive in cases:
        lives = sum(alive)
        for count in range(caught + 1):
            named[count] += weight
            weight *= lives
    row = [weight * whole ** (caught - count) for count, weight in enumerate(named)]
    deaths = []
    for dead in range(caught + 1):
        deaths.append(comb(caught, dead) * row[-1])
        row = [a - b for a, b in pairwise(row)]
    return deaths
