"""Grenades, whose hits land on every model in the blast (W17)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, prod

from flashpoint_engine.core.chance.dice import Dice, rolled_for
from flashpoint_engine.core.chance.trials import Weights, convolved, reduced, sum_weights
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted, figure

from ..rules import WargameRules
from .firing import Aim, Target, aim, harming
from .morale import roll_for_losses
from .rolls import Log, Need, Played
from .troops import Hull, Troop, casualty_table, losses_step
from .vehicles import HullDamage, roll_hits
from .volleys import Volley, VolleyOdds, odds_of_losses, set_up, under_fire

MOST_BLAST_WORK = 12_500
"""Totals of hits to consider, times models caught. Exact fractions grow with both."""


@dataclass(frozen=True, slots=True)
class Caught:
    """The models of one unit that are in a blast, by their places among its soldiers."""

    troop: Troop
    models: tuple[int, ...]
    name: str = "the target"


@dataclass(frozen=True, slots=True)
class Losses:
    wounded: tuple[int, ...]
    after: Troop
    casualties: int
    retreats: bool


@dataclass(frozen=True, kw_only=True)
class BlastPlayed(Played):
    troops: tuple[Losses, ...]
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
    mark: Target | None = None,
) -> BlastPlayed:
    """Throw a volley's grenades at one spot. Friend or foe, each unit uses its own cover.

    `mark` is the unit aimed at, if that is not the first one caught.
    """
    log = Log(dice)
    aims = [aim(rules, group, mark or (caught[0].troop if caught else None)) for group in volley]
    landed = [(each, hits) for each in aims if (hits := each.roll(log)).total]
    if landed:
        log.steps.append(_blast_step(rules, sum(len(unit.models) for unit in caught) + len(hulls)))
    troops = []
    for unit in caught:
        wounded: list[int] = []
        told: set[Step] = set()
        for place, index in enumerate(unit.models, 1):
            for each, hits in landed:
                harm = harming(rules, each.group, unit.troop, unit.troop.soldiers[index])
                log.steps += [step for step in harm.steps if step not in told]
                told.update(harm.steps)
                purpose = each.purpose(f"To wound model {place} of {unit.name}")
                wounded += [index] * harm.roll(log, hits, purpose, unit.name)
        after = unit.troop.after(wounded)
        casualties = len(unit.troop.soldiers) - len(after.soldiers)
        if landed:
            log.steps.append(losses_step(len(wounded), casualties, unit.name))
        with rolled_for(unit.name):
            morale = roll_for_losses(rules, unit.troop, after, dice, under_fire(rules, aims))
        log.include(morale)
        troops.append(Losses(tuple(wounded), morale.after, casualties, morale.retreats))
    damage = tuple(roll_hits(rules, landed, hull, log) for hull in hulls)
    return BlastPlayed(
        rolls=tuple(log.rolls), steps=tuple(log.steps), troops=tuple(troops), hulls=damage
    )


def blast_odds(rules: WargameRules, volley: Volley, target: Troop, in_blast: int) -> VolleyOdds:
    """The exact odds of `roll_blast` on `in_blast` models of a unit whose models are all alike."""
    if len(set(target.soldiers)) > 1:
        raise InvalidInputError("target: exact odds of a blast need models that are all alike")
    parts = set_up(rules, volley, target)
    losses = deaths(rules, [part.aim for part in parts], Caught(target, (*range(in_blast),)))
    _, remains = casualty_table(rules, target, target.hit_points_left)
    mean = sum((part.aim.shots * part.mean for part in parts), Fraction(0)) * in_blast
    return odds_of_losses(rules, parts, mean, losses, remains, _blast_step(rules, in_blast))


_Harm = tuple[tuple[int, ...], tuple[int, ...]]
"""The weights of one model's wounds from a hit that rolls to wound, and from one that need not."""


def deaths(rules: WargameRules, aims: Sequence[Aim], caught: Caught) -> Weights:
    """The weights of each number of casualties in one unit, whose models may be mixed or hurt.

    The models share the hits, so their fates are independent only once the hits are known.
    """
    aims = [each for each in aims if each.shots]
    kinds: Counter[tuple[int, tuple[_Harm, ...]]] = Counter()
    for soldier, count in Counter(caught.troop.soldiers[n] for n in caught.models).items():
        harms = (harming(rules, each.group, caught.troop, soldier) for each in aims)
        kinds[soldier.left, tuple((h.weights(), h.weights(automatic=True)) for h in harms)] += count
    # Grenades that do the same to every model are counted together.
    alike: dict[tuple[_Harm, ...], list[Aim]] = {}
    for place, each in enumerate(aims):
        does = tuple(row[place] for _, row in kinds)
        if _most(each.hit)[1] or (each.hit.ways and any(len(rolled) > 1 for rolled, _ in does)):
            alike.setdefault(does, []).append(each)
    size = len(caught.models)
    if size * prod(prod(_extent(group)) for group in alike.values()) > MOST_BLAST_WORK:
        raise InvalidInputError(
            f"target.in_blast: too many grenades for a blast on {counted(size, 'model')}; "
            f"grenades times models caught may be up to about {MOST_BLAST_WORK:,}, and the "
            "counts of grenades that wound on different rolls multiply too"
        )

    # For each way the hits can fall: its weight, and for each kind of model the weights of the
    # wounds that it can take and live, out of `whole`.
    lives = [left for left, _ in kinds]
    cases, whole = [(1, [[1] for _ in kinds])], 1
    for does, group in alike.items():
        across, down = _extent(group)
        hits = sum_weights((each.shots, _joint(each.hit, across)) for each in group)
        scale = lcm(*(sum(one) ** (across - 1) * sum(sure) ** (down - 1) for one, sure in does))
        grown = []
        for weight, start in cases:
            row = [[ways * scale for ways in kind] for kind in start]
            for automatic in range(down):
                alive = row
                for hit_weight in hits[automatic * across : (automatic + 1) * across]:
                    if hit_weight:
                        grown.append((weight * hit_weight, alive))
                    alive = [*map(_struck, alive, (one for one, _ in does), lives)]
                row = [*map(_struck, row, (sure for _, sure in does), lives)]
        cases, whole = grown, whole * scale

    # `chosen[n]` adds up, over every choice of n models, the weight of their all living.
    chosen = [0] * (size + 1)
    for weight, alive in cases:
        ways: Weights = []
        for kind, count in zip(alive, kinds.values(), strict=True):
            terms, living = [1 if ways else weight], sum(kind)
            for n in range(count):
                terms.append(terms[-1] * living * (count - n) // (n + 1))
            ways = convolved(ways, terms) if ways else terms
        chosen = [a + b for a, b in zip(chosen, ways, strict=True)]
    # Inclusion and exclusion turns those into the weight of exactly n living.
    survivors = [chosen[size]]
    for n in reversed(range(size)):
        survivors = [a - b for a, b in zip([0, *survivors], [*survivors, 0], strict=True)]
        survivors[0] += chosen[n] * whole ** (size - n)
    return survivors[::-1]


def _most(hit: Need) -> tuple[int, int]:
    """The most hits from one die that roll to wound, and that need not."""
    scores = hit.outcomes
    return max(s.total - s.automatic for s in scores), max(s.automatic for s in scores)


def _extent(aims: Sequence[Aim]) -> tuple[int, int]:
    """How many totals each of those two counts can have."""
    rolled, sure = (1 + sum(each.shots * _most(each.hit)[n] for each in aims) for n in (0, 1))
    return rolled, sure


def _joint(hit: Need, across: int) -> tuple[int, ...]:
    """One die's two counts as one number, in which a hit that needs no roll is worth `across`."""
    places = {s.total + s.automatic * (across - 1): ways for s, ways in hit.outcomes.items()}
    return reduced([places.get(n, 0) for n in range(max(places) + 1)])


def _struck(alive: Weights, wounds: Sequence[int], left: int) -> Weights:
    """After one more hit, out of the same whole."""
    whole = sum(wounds)
    return [ways // whole for ways in convolved(alive, wounds, left)]
