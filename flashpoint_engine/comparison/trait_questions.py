"""An attack set up to meet a trait's conditions, so that the trait has its chance to act."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..core.errors import InvalidInputError
from ..core.words import inches
from ..edition import Edition
from ..questions import Question
from ..rules import Rules
from ..wargame.forces.profiles import ORDER_NAMES
from ..wargame.forces.roster import Roster, UnitProfile, WeaponProfile
from ..wargame.traits.effects import Effect, Stats
from ..wargame.traits.trait import Trait, merged
from .probes import Probe

Attack = Literal["shoot", "shot at", "strike", "struck", "suppressed"]
ATTACKS: Mapping[Attack, str] = {
    "shoot": "shooting",
    "shot at": "shot by",
    "strike": "charging",
    "struck": "charged by",
    "suppressed": "pinned by",
}
"""What the bearer does to its enemy."""
_OTHER_END = {"shoot": "shot at", "strike": "struck", "shot at": "shoot", "struck": "strike"}
_MOST_BEARERS = 3
_ANY = Effect.model_construct()


def _attacks(effect: Effect) -> set[str]:
    """Where the effect's bearer stands when it acts."""
    when = effect.when
    uses = {*effect.uses, *["shot at", "struck"] * ("morale" in effect.uses)}
    uses = {_OTHER_END.get(use, use) if effect.on == "enemy" else use for use in uses}
    if when.attack == "shooting" or when.range or when.within is not None or when.in_cover:
        uses -= {"strike", "struck"}
    if when.attack == "melee" or when.charging:
        uses -= {"shoot", "shot at"}
    if when.charging is not None and uses & {"strike", "struck"}:
        uses = uses - {"strike", "struck"} | {"strike" if when.charging else "struck"}
    if effect.on == "bearer" and "suppression" in (effect.ignore or ()):
        uses.add("suppressed")
    return uses


def attacks_of(trait: Trait) -> list[Attack]:
    """Those in which it can act. One that only moves its bearer has none."""
    return [each for each in ATTACKS if any(each in _attacks(e) for e in trait.effects)]


def bearers_of(trait: Trait, roster: Roster) -> list[UnitProfile]:
    """The units that have it, or a weapon with it. `roster` is under the trait's rules."""
    return [u for u in roster.units if trait.name in roster.in_play(u, *_weapons(roster, u))]


def _weapons(roster: Roster, unit: UnitProfile) -> list[WeaponProfile]:
    return [*map(roster.weapon, (*unit.weapons, *unit.upgrades))]


def without_effects(rules: Rules, trait: Trait) -> Rules:
    """It keeps its name, which another trait may ask about."""
    traits = merged(rules.wargame.traits, [trait.but(effects=())])
    return rules.but(wargame=rules.wargame.but(traits=traits))


@dataclass(frozen=True)
class Trial:
    trait: Trait
    attack: Attack
    bearer: UnitProfile
    enemy: UnitProfile
    roster: Roster
    """Under the trait's rules."""

    @classmethod
    def of(
        cls, trait: Trait, roster: Roster, attack: Attack, bearer: str = "", enemy: str = ""
    ) -> "Trial":
        """With no names, it takes a real bearer, and an enemy that is an even match for it."""
        effect = _effect(trait, attack)
        add = effect.add or Stats()
        armed = [unit for unit in roster.fielded() if roster.ranged(unit)] or roster.fielded()
        kind = "vehicle" if add.armour and effect.on == "bearer" else "squad"
        heavy = "moving" in (effect.ignore or ())

        def misfit(unit: UnitProfile) -> tuple[bool, bool]:
            return unit.kind != kind, heavy and all(w.type != "heavy" for w in roster.ranged(unit))

        own = [*bearers_of(trait, roster), *sorted(armed, key=misfit)]
        ours = roster.unit(bearer) if bearer else own[0]
        trial = cls(trait, attack, ours, ours, roster)
        if enemy:
            return replace(trial, enemy=roster.unit(enemy))
        armoured = effect.when.enemy_is == "vehicle" or add.vehicle_roll
        kind = "vehicle" if armoured or (add.armour and effect.on == "enemy") else "squad"
        trials = (replace(trial, enemy=unit) for unit in armed)
        return min(trials, key=lambda t: (t.enemy.kind != kind, t._mismatch(), t.enemy is ours))

    @property
    def _sides(self) -> tuple[UnitProfile, UnitProfile]:
        """The attacker, and its target."""
        attacking = self.attack in ("shoot", "strike")
        return (self.bearer, self.enemy) if attacking else (self.enemy, self.bearer)

    @property
    def _gun(self) -> WeaponProfile | None:
        heavy = "moving" in (_effect(self.trait, self.attack).ignore or ())
        guns = (w for w in _weapons(self.roster, self._sides[0]) if w.type != "close_combat")

        def fit(gun: WeaponProfile) -> tuple[bool, ...]:
            has = self.trait.name in self.roster.traits_of(gun)
            return has, heavy and gun.type == "heavy", not gun.grenade

        return max(guns, key=fit, default=None)

    def _mismatch(self) -> int:
        """A wound that is neither certain nor impossible lets a step either way show."""
        attacker, target = self._sides
        if self.attack in ("strike", "struck"):
            return abs(self.roster.attack(attacker) - target.defence)
        damage = self._gun.damage if self._gun else -100
        return abs(damage - (target.armour_rear or target.defence))

    def probe(self, *, lend: bool) -> Probe:
        """With `lend`, the bearer has the trait whether or not it has been given it."""
        effect = _effect(self.trait, self.attack)
        when, ignores, gun = effect.when, effect.ignore or (), self._gun
        fighting = self.attack in ("strike", "struck")
        attacking = self.attack in ("shoot", "strike")
        distance = 0 if fighting or not gun else _distance(effect, gun)
        covered = not fighting and ("cover" in ignores or (when.in_cover and not attacking))
        state = {
            "moved": when.moved or "moving" in ignores,
            "order": when.order,
            "stance": when.stance if self.bearer.kind != "vehicle" else None,
        }
        notes = [
            not fighting and gun and f"{gun.name} at {inches(distance)}",
            covered and "light cover",
            state["moved"] and "after a move",
            state["stance"],
            when.order and ORDER_NAMES[when.order],
            when.enemy_has and f"enemy has {when.enemy_has}",
        ]
        name = f"{self.bearer.name} {ATTACKS[self.attack]} {self.enemy.name}"
        name += f" ({', '.join(map(str, said))})" if (said := [*filter(None, notes)]) else ""

        def pose(rules: Rules) -> Question:
            roster = self.roster.under(rules.wargame)
            known = {trait.name.casefold() for trait in rules.wargame.traits}

            def party(made: Any, unit: UnitProfile, *, ours: bool) -> Any:
                part = made(roster.unit(unit.name))
                lent = (self.trait.name if lend else "") if ours else when.enemy_has or ""
                traits = (*part.traits, *[lent] * (lent.casefold() in known))
                return part.but(traits=traits, **{k: v for k, v in state.items() if v and ours})

            first, second = self._sides
            if fighting:
                if "vehicle" in (first.kind, second.kind):
                    raise InvalidInputError("vehicles neither charge nor are charged (W22)")
                attacker = party(roster.fighter, first, ours=attacking)
                defender = party(roster.fighter, second, ours=not attacking)
                return Question.read({"kind": "melee", "attacker": attacker, "defender": defender})
            if not gun:
                raise InvalidInputError(f"{first.name} has nothing to shoot with")
            kind = "suppression" if self.attack == "suppressed" else "shooting"
            if second.kind == "vehicle":
                kind = "vehicle"
                target = party(roster.vehicle, second, ours=not attacking).but(side="rear")
            else:
                target = party(roster.squad, second, ours=not attacking)
            return Question.read(
                {
                    "kind": kind,
                    "shooter": party(roster.shooter, first, ours=attacking),
                    "weapon": roster.fired(roster.weapon(gun.name)),
                    "distance": distance,
                    "target": target.but(cover="light" if covered else "none"),
                }
            )

        return Probe(name, "wargame", pose)


def _effect(trait: Trait, attack: Attack) -> Effect:
    return next((effect for effect in trait.effects if attack in _attacks(effect)), _ANY)


def _distance(effect: Effect, gun: WeaponProfile) -> float:
    add, when = effect.add or Stats(), effect.when
    far = when.range == "long" or "long_range" in (effect.ignore or ())
    distance = gun.max_range if far or add.max_range else gun.effective_range
    distance += max(0, add.max_range or add.effective_range)
    return distance if when.within is None else min(distance, when.within)


def trait_questions(a: Edition, b: Edition, name: str) -> Iterator[Probe]:
    """For a trait of A or B: its first few bearers, in each attack where it can act.

    Those that gain or lose it come first. One that nobody carries is lent to a squad.
    """
    sides = [(t, e.fielded) for e in (b, a) for t in e.traits if t.name.casefold() == name]
    carried = [{unit.name for unit in bearers_of(*side)} for side in sides]
    units = [unit.name for unit in b.roster.units if any(unit.name in each for each in carried)]
    units.sort(key=lambda unit: all(unit in each for each in carried))
    for trait in dict.fromkeys(trait for trait, _ in sides):
        for attack in attacks_of(trait) if b.roster.fielded() else ():
            for unit in units[:_MOST_BEARERS] or [""]:
                probe = Trial.of(trait, b.fielded, attack, unit).probe(lend=not unit)
                yield replace(probe, name=f"{trait.name}: {probe.name}")
