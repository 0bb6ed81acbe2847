"""A fair price for a unit, from what it does to the book's own units and what they do to it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from statistics import fmean
from typing import NamedTuple

from ..core.words import inches, percent, rounded
from .combat.morale import unit_test
from .combat.troops import Soldier, Troop
from .estimates import AT_EASE, Mark, Posture, Shot, estimates
from .forces.profiles import Cover, Side, Weapon
from .forces.roster import MOST_POINTS, MOST_ROWS, SAMPLE_ROSTER, Roster, UnitProfile, WeaponProfile
from .rules import WargameRules

_DISTANCES = (6, 12, 18, 24, 30)
_MOVING = 0.2
"""The share of volleys that follow a move."""
_INDIRECT = 1.4
"""How much more often a weapon has a target when it needs no line of sight."""
_COVERS: tuple[Cover, ...] = ("none", "light")
_SIDES: tuple[Side, ...] = ("front", "side")
_CROUCHED = Posture(None, "crouching")
_IN_BLAST = 2
_INFANTRY = ("Grunt", "Legionaries", "Delvers", "Major", "Evtocarni", "Seam breakers")
_YARDSTICKS = tuple(
    map(SAMPLE_ROSTER.unit, (*_INFANTRY, "Firebird half-track", "Dominion grav tank"))
)
"""Never an edition's own, so that no unit's price depends on another's."""
FAR_OFF = 1.5
"""A price is far off at this many times its suggestion, or that many times less."""
_LEAST_GAP = 3


class Weights(NamedTuple):
    """Fitted to simulated battles by `python -m benchmarks.prices fit`."""

    anti_tank: float = 2.3
    melee: float = 0.41
    presence: float = 0.12
    struck: float = 0.22
    wear: float = 0.007
    attack: float = 0.45
    life: float = 0.45
    speed: float = 0.15
    morale: float = 0.18
    vehicle: float = 0.82
    unit: float = 0.11


WEIGHTS = Weights()


class Measures(NamedTuple):
    """Exact means over the yardsticks, ranges and cover. Harm is in the points that it destroys."""

    fire: float
    anti_tank: float
    melee: float
    shot: float
    struck: float
    """These two are the share of the unit that one volley, or one fight, takes."""
    move: float
    charge: float
    holds: float
    vehicle: bool

    def strength(self, w: Weights = WEIGHTS) -> float:
        """Harm done in a turn, over the turns that it lasts. Every weight is positive."""
        melee = w.melee * self.melee * (self.move + self.charge) / 10
        harm = self.fire + w.anti_tank * self.anti_tank + melee + w.presence
        life = 1 / (self.shot + w.struck * self.struck + w.wear)
        manner = ((self.move + 1) / 5) ** w.speed * (1 + w.morale * self.holds)
        fighting = harm**w.attack * life**w.life * manner * (w.vehicle if self.vehicle else 1)
        return float(fighting + w.unit)


@dataclass(frozen=True)
class Suggestion:
    points: int
    """For the least models, without what its traits' own `points` add."""
    extra_model_points: int
    measures: Measures

    def far_from(self, points: int) -> bool:
        low, high = sorted((points, self.points))
        return high >= FAR_OFF * low and high - low >= _LEAST_GAP

    @property
    def reasons(self) -> list[str]:
        m, shot = self.measures, percent(min(1, self.measures.shot))
        fire = f"{rounded(m.fire)} points of infantry, or {rounded(m.anti_tank)} of vehicles"
        lines = [f"On average its volley destroys {fire}."]
        if m.vehicle:
            return [
                *lines,
                f"A volley wrecks it {shot} of the time.",
                f"It moves {inches(m.move)}.",
            ]
        return [
            *lines,
            f"Its charge destroys {rounded(m.melee)} points of infantry.",
            f"An enemy’s volley takes {shot} of it, and a charge {percent(min(1, m.struck))}.",
            f"It moves {inches(m.move)}, and passes {percent(m.holds)} of its Morale tests.",
        ]


class _Model(NamedTuple):
    """As much of one model as its odds depend on."""

    weapons: tuple[Weapon, ...]
    accuracy: int
    soldier: Soldier | None
    mark: Mark


def _models(roster: Roster, unit: UnitProfile, size: int | None = None) -> Counter[_Model]:
    if unit.kind == "vehicle":
        mark = Mark(unit.armour, AT_EASE, False, roster.in_play(unit))
        return Counter([_Model(roster.ranged(unit), unit.accuracy, None, mark)])
    troop = Troop(soldiers=roster.soldiers(unit, size))
    found = Counter[_Model]()
    for (row, soldier), count in Counter(
        zip(roster.line_up(unit, size), troop.soldiers, strict=True)
    ).items():
        traits = troop.bearer(soldier).traits
        mark = Mark(soldier.defence, _CROUCHED, False, traits)
        alone = replace(soldier, traits=traits, auras=(), profile="")
        found[_Model(roster.ranged(row), row.accuracy, alone, mark)] += count
    return found


class Pricer:
    """Get one from `pricer`, which remembers it."""

    def __init__(self, rules: WargameRules) -> None:
        self.rules, self._means = rules, estimates(rules)
        # The yardsticks have no traits, whatever these rules give the book's units.
        self._foes = [(unit, _models(SAMPLE_ROSTER, unit)) for unit in _YARDSTICKS]
        remembered = lru_cache(2048)
        self._fire, self._blows = lru_cache(16384)(self._fire_at), remembered(self._blows_at)
        self._dealt, self._taken = remembered(self._deals), remembered(self._takes)
        self._suggested: dict[object, Suggestion] = {}
        book = SAMPLE_ROSTER.fielded()
        strength = sum(self.measures(SAMPLE_ROSTER, unit).strength() for unit in book)
        self._scale = sum(unit.points for unit in book) / strength

    def _fire_at(self, model: _Model, mark: Mark) -> float:
        """Wounds, or wrecks. Infantry fire their best weapon, and a vehicle all of its own."""
        armoured, means, vehicle = not isinstance(mark.shield, int), self._means, not model.soldier
        results, weights = [], []
        for distance, cover, moved, side in product(
            _DISTANCES, _COVERS[: 2 - armoured], (False, True), _SIDES[: 1 + armoured]
        ):
            posture = AT_EASE if moved else model.mark.posture
            rest = posture, moved, vehicle, model.mark.traits, side
            each = [
                means.fire(Shot(w, model.accuracy, distance, *rest), mark, cover)
                * (_IN_BLAST if w.grenade and not armoured else 1)
                * (_INDIRECT if w.indirect else 1)
                for w in model.weapons
            ]
            results.append(sum(each) if vehicle else max(each, default=0))
            weights.append(_MOVING if moved else 1 - _MOVING)
        return fmean(results, weights)

    def _blows_at(self, ours: Soldier | None, theirs: Soldier | None) -> float:
        if not (ours and theirs):
            return 0
        return self._means.blows(Troop(soldiers=(ours,), charging=True), Troop(soldiers=(theirs,)))

    def _deals(self, model: _Model) -> tuple[float, float, float]:
        fire: dict[bool, list[float]] = {False: [], True: []}
        melee = []
        for unit, models in self._foes:
            foe = next(iter(models))
            worth = unit.points / (unit.least_models * unit.hit_points or 1)
            fire[not foe.soldier].append(worth * self._fire(model, foe.mark))
            melee += [worth * self._blows(model.soldier, foe.soldier)] * bool(foe.soldier)
        return fmean(fire[False]), fmean(fire[True]), fmean(melee)

    def _takes(self, mark: Mark, soldier: Soldier | None) -> tuple[float, float]:
        foes = [each for _, models in self._foes for each in models.items()]
        shot = sum(count * self._fire(foe, mark) for foe, count in foes)
        struck = sum(count * self._blows(foe.soldier, soldier) for foe, count in foes)
        return shot / len(self._foes), struck / len(self._foes)

    def measures(self, roster: Roster, unit: UnitProfile, size: int | None = None) -> Measures:
        """`roster` is under the traits that the unit is to have."""
        models, vehicle = _models(roster, unit, size), unit.kind == "vehicle"
        fire, anti_tank, melee = (
            sum(count * self._dealt(model)[n] for model, count in models.items()) for n in range(3)
        )

        def share(kind: int) -> float:
            """Each model lasts for its Hit Points over the wounds that it would take."""
            rates = [(m, n, self._taken(m.mark, m.soldier)[kind]) for m, n in models.items()]
            if not all(rate for *_, rate in rates):
                return 0
            return 1 / sum(n * (m.soldier.hit_points if m.soldier else 1) / r for m, n, r in rates)

        speed = min(row.speed for row in roster.line_up(unit, size))
        move, _, charge = self._means.strides(speed, AT_EASE, vehicle, roster.in_play(unit))
        troop = None if vehicle else Troop(soldiers=roster.soldiers(unit, size))
        holds = float(unit_test(self.rules, troop).holds) if troop else 1
        return Measures(fire, anti_tank, melee, share(0), share(1), move, charge, holds, vehicle)

    def suggest(self, roster: Roster, unit: UnitProfile) -> Suggestion:
        """A leader's price is in its squad's, so it is 0."""
        roster = roster.under(self.rules)
        models = unit, *([roster.unit(unit.leader)] if unit.leader else [])
        rows: list[UnitProfile | WeaponProfile] = [*models]
        rows += (weapon for model in models for weapon in roster.carried(model))
        # The unit table asks again for every row at each edit.
        if (key := tuple((row, roster.in_play(row)) for row in rows)) not in self._suggested:
            if len(self._suggested) > 2 * MOST_ROWS:
                self._suggested.clear()
            self._suggested[key] = self._suggest(roster, unit)
        return self._suggested[key]

    def _suggest(self, roster: Roster, unit: UnitProfile) -> Suggestion:
        measures = self.measures(roster, unit)
        if unit.kind == "leader":
            return Suggestion(0, 1, measures)
        worth = self._scale * measures.strength()
        traits = roster.price(unit.model_copy(update={"points": MOST_POINTS})) - MOST_POINTS
        each = 1.0
        if unit.kind == "squad":
            # A model adds less than its share, as one large unit is in only one place.
            least, most = unit.least_models, max(unit.most_models, unit.least_models + 1)
            growth = (most / least) ** (WEIGHTS.attack + WEIGHTS.life) - 1
            each = worth * growth / (most - least) - traits / least
        points, extra = (min(MOST_POINTS, max(1, round(n))) for n in (worth - traits, each))
        return Suggestion(points, extra, measures)


pricer = lru_cache(4)(Pricer)
