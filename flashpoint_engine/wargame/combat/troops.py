"""Units as the dice see them, and who takes the wounds (W11, W15).

These are plain values, cheap enough to build for every attack of a battle. They have no
positions: whoever builds them has already measured range, sight and cover.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from heapq import heapify, heappop, heapreplace
from itertools import islice

from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted

from ..forces.profiles import ORDER_NAMES, Armour, Cover, Order, Side, Stance, Weapon
from ..rules import WargameRules
from ..traits.acting import NOTHING, Acting
from ..traits.conditions import Bearer
from .rolls import modified


@dataclass(frozen=True, slots=True, kw_only=True)
class Soldier:
    """One infantry model. Models with the same `profile` name count as alike for W15."""

    hit_points: int
    defence: int
    morale: int
    strikes: int = 0
    combat_skill: int = 0
    attack: int = 0
    wounds: int = 0
    profile: str = ""
    solo: bool = False
    traits: tuple[str, ...] = ()
    auras: tuple[str, ...] = ()
    """Those of its traits that its whole unit shares."""
    blades: tuple[str, ...] = ()
    """The traits of its close combat weapons."""

    @property
    def left(self) -> int:
        """Hit Points left."""
        return max(0, self.hit_points - self.wounds)


@dataclass(frozen=True, slots=True, kw_only=True)
class Troop:
    """An infantry unit's living models, and its state. `cover` is from terrain alone."""

    soldiers: tuple[Soldier, ...]
    cover: Cover = "none"
    stance: Stance = "standing"
    order: Order | None = None
    suppressed: bool = False
    models_lost: int = 0
    """Earlier casualties, not counting Solos."""
    tested_for_losses: bool = False
    solo_just_joined: bool = False
    moved: bool = False
    charging: bool = False
    lent: tuple[str, ...] = ()
    """Traits from the auras of other units."""

    def bearer(
        self, soldier: Soldier | None = None, *, melee: bool = False, indirect: bool = False
    ) -> Bearer:
        """One model as traits see it, or else the unit, which goes by its most common (W15)."""
        if soldier is None and len(self.soldiers) == 1:
            soldier = self.soldiers[0]
        elif soldier is None:
            counts = Counter(each.profile for each in self.soldiers)
            soldier = max(self.soldiers, key=lambda s: (counts[s.profile], not s.solo))
        shared = (name for each in self.soldiers for name in each.auras)
        return Bearer(
            traits=tuple(dict.fromkeys((*soldier.traits, *shared, *self.lent))),
            weapon=soldier.blades if melee else (),
            moved=self.moved,
            charging=self.charging and melee,
            in_cover=self.cover != "none" and not (melee or indirect),
            stance=self.stance,
            order=self.order,
        )

    @property
    def hit_points_left(self) -> int:
        return sum(soldier.left for soldier in self.soldiers)

    def after(self, wounded: Iterable[int]) -> "Troop":
        """The unit once each listed model has taken a wound, with the dead removed."""
        taken = Counter(wounded)
        living, lost = [], self.models_lost
        for index, soldier in enumerate(self.soldiers):
            if index not in taken:
                living.append(soldier)
            elif taken[index] < soldier.left:
                living.append(replace(soldier, wounds=soldier.wounds + taken[index]))
            elif not soldier.solo:
                lost += 1
        return replace(self, soldiers=tuple(living), models_lost=lost)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hull:
    """A vehicle as a target. `weapons` counts those that still work."""

    armour: Armour
    weapons: int
    cover: Cover = "none"
    order: Order | None = None
    moved: bool = False
    traits: tuple[str, ...] = ()

    def bearer(self, *, indirect: bool = False) -> Bearer:
        return Bearer(
            traits=self.traits,
            vehicle=True,
            moved=self.moved,
            in_cover=self.cover != "none" and not indirect,
            order=self.order,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class FiringGroup:
    """Models that fire alike. A volley is one or more of these."""

    weapon: Weapon
    models: int
    accuracy: int
    distance: float
    stance: Stance = "standing"
    order: Order | None = None
    moved: bool = False
    vehicle: bool = False
    side: Side = "front"
    """The side of a vehicle target that faces these models."""
    traits: tuple[str, ...] = ()

    def bearer(self) -> Bearer:
        return Bearer(
            traits=self.traits,
            weapon=self.weapon.traits,
            vehicle=self.vehicle,
            moved=self.moved,
            stance=self.stance,
            order=self.order,
        )


def most_common(values: Iterable[int]) -> int:
    """The value that most models have, and the higher on a tie."""
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value))


def defence_of(
    rules: WargameRules, troop: Troop, soldier: Soldier | None = None, acting: Acting = NOTHING
) -> tuple[int, Steps]:
    """The unit's Defence before cover, or that of one model in it."""
    values = [soldier.defence] if soldier else [each.defence for each in troop.soldiers]
    defence, steps = values[0], Steps()
    if len(set(values)) > 1:
        defence = most_common(values)
        steps = (Step("W15", f"The mixed unit uses its most common Defence, {defence}."),)
    if acting.effects:
        defence, more = acting.stat("defence", defence, "W14")
        steps += more
    if troop.order:
        cause = f"The target's order, {ORDER_NAMES[troop.order]},"
        change = rules.order(troop.order).defence
        defence, more = modified("Defence", defence, [(change, cause, "W3")])
        steps += more
    return defence, steps


def allocate(rules: WargameRules, troop: Troop, wounds: int) -> tuple[int, ...]:
    """Which model takes each wound, in order. Wounds past the last Hit Point are lost."""
    return tuple(islice(_queue(rules, troop.soldiers), wounds))


def _queue(rules: WargameRules, soldiers: tuple[Soldier, ...]) -> Iterator[int]:
    if not soldiers:
        return
    counts = Counter(soldier.profile for soldier in soldiers)
    # Between profiles that are equally common, a Solo comes last and the wounded first.
    usual = max(soldiers, key=lambda s: (counts[s.profile], not s.solo, s.wounds > 0)).profile
    for is_usual in (True, False):
        tier = [i for i, s in enumerate(soldiers) if (s.profile == usual) == is_usual]
        if rules.allocation == "finish_wounded":
            tier.sort(key=lambda i: (not soldiers[i].wounds, soldiers[i].solo, soldiers[i].left))
            yield from (index for index in tier for _ in range(soldiers[index].left))
            continue
        heap = [(-soldiers[index].left, soldiers[index].solo, index) for index in tier]
        heapify(heap)
        while heap:
            debt, solo, index = heap[0]
            yield index
            if debt < -1:
                heapreplace(heap, (debt + 1, solo, index))
            else:
                heappop(heap)


def casualty_table(rules: WargameRules, troop: Troop, wounds: int) -> tuple[list[int], list[Troop]]:
    """For up to `wounds` wounds: the casualties from each number, and the unit after each death."""
    left = [soldier.left for soldier in troop.soldiers]
    casualties, remains = [0], [troop]
    standing, lost = dict(enumerate(troop.soldiers)), troop.models_lost
    for index in allocate(rules, troop, wounds):
        left[index] -= 1
        if not left[index]:
            # Only who is alive bears on Morale and Strikes, so flesh wounds are left off.
            lost += not standing.pop(index).solo
            remains.append(replace(troop, soldiers=tuple(standing.values()), models_lost=lost))
        casualties.append(len(remains) - 1)
    return casualties, remains


def allocation_step(rules: WargameRules, troop: Troop) -> Step:
    """How wounds become casualties in this unit."""
    hit_points = {soldier.hit_points for soldier in troop.soldiers}
    if hit_points == {1}:
        return Step("W15", "Each model has 1 Hit Point, so every wound removes a model.")
    each = f"{counted(min(hit_points), 'Hit Point')}" if len(hit_points) == 1 else "its Hit Points"
    if rules.allocation == "finish_wounded":
        way = "Wounds go to one model until it falls"
    else:
        way = "Each wound goes to the model with the most Hit Points left"
    return Step("W15", f"{way}, and a model is removed when it has lost {each}.")


def losses_step(wounds: int, casualties: int, whose: str) -> Step:
    taken = f"{counted(wounds, 'wound')} and {counted(casualties, 'casualty', 'casualties')}"
    return Step("W15", f"That makes {taken} for {whose}.")
