"""Shooting at a vehicle: the Armour met, and the damage done (W31, W32)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import prod
from typing import Literal

from flashpoint_engine.core.chance.dice import Dice
from flashpoint_engine.core.chance.trials import compounded, sum_weights
from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted, listed, signed

from ..forces.profiles import ORDER_NAMES, Side, Weapon
from ..rules import D6, WargameRules
from .firing import Aim, Target, aim, cover_bonus, firing, wound_need
from .rolls import Log, Need, Played, Roll, Score, modified, once
from .troops import FiringGroup, Hull

Effect = Literal["nothing", "crippled", "immobilised", "wrecked"]

EFFECT_WORDS: dict[Effect, str] = {
    "nothing": "does nothing",
    "crippled": "cripples a weapon",
    "immobilised": "immobilises",
    "wrecked": "wrecks",
}
_LOWEST_READ, _HIGHEST_READ = 0, 7
"""How far a trait can push the damage roll."""


@dataclass(frozen=True, slots=True)
class Impact:
    """What one weapon's hits do to one vehicle."""

    side: Side
    wound: Need | None
    """Only under the switch that makes hits wound first."""
    effects: tuple[Effect, ...]
    """For each face of the damage die. Empty when the hit is too weak to roll for."""
    steps: Steps

    @property
    def words(self) -> str:
        """The damage table in faces of the die, modifier included."""
        bands, face = [], 1
        for effect, run in groupby(self.effects):
            last = face + len(list(run)) - 1
            bands.append(f"{face}{f'–{last}' if last > face else ''} {EFFECT_WORDS[effect]}")
            face = last + 1
        return ", ".join(bands)


@dataclass(frozen=True, slots=True)
class VehicleShots:
    """One group's part in a volley at a vehicle."""

    aim: Aim
    impact: Impact

    @property
    def through(self) -> Fraction:
        """The chance that one hit leads to a damage roll."""
        wound = self.impact.wound
        return (
            wound.chance if wound and self.impact.effects else Fraction(bool(self.impact.effects))
        )

    def weights(self, *barred: Effect) -> tuple[list[int], int]:
        """Of the weapons that one shot cripples while doing none of `barred`, and their whole."""
        through, count = self.through, self.impact.effects.count
        each, hits = through.denominator * D6, self.aim.hit.weights
        crippled = 0 if "crippled" in barred else through.numerator * count("crippled")
        rest = each - crippled - through.numerator * sum(map(count, barred))
        return compounded(hits, (rest, crippled), each), sum(hits) * each ** (len(hits) - 1)

    def without(self, *effects: Effect) -> Fraction:
        """The chance that one shot does none of these."""
        weights, whole = self.weights(*effects)
        return Fraction(sum(weights), whole)

    @property
    def steps(self) -> Steps:
        return self.aim.steps + (self.impact.steps if self.aim.shots else ())


@dataclass(frozen=True, kw_only=True)
class VehicleOdds:
    shots: tuple[VehicleShots, ...]
    wrecked: Fraction
    immobilised: Fraction
    crippled: dict[int, Fraction]
    unharmed: Fraction
    steps: Steps


@dataclass(frozen=True, slots=True)
class HullDamage:
    """A wreck is nothing else. The attacker picks which weapons are crippled."""

    wrecked: bool = False
    immobilised: bool = False
    crippled: int = 0

    @property
    def words(self) -> str:
        if self.wrecked:
            return "The vehicle is wrecked."
        harm = ["is immobilised"] if self.immobilised else []
        harm += [f"loses {counted(self.crippled, 'weapon')}"] if self.crippled else []
        return f"The vehicle {listed(harm) or 'is unharmed'}."


@dataclass(frozen=True, kw_only=True)
class VehiclePlayed(Played):
    damage: HullDamage


def side_met(weapon: Weapon, facing: Side) -> Side:
    """The Armour that a weapon meets, when `facing` is the side toward the shooter."""
    return "bottom" if weapon.grenade else "top" if weapon.indirect else facing


def damage_effect(rules: WargameRules, total: int) -> Effect:
    """Read the damage table for a roll with its modifier."""
    table = rules.vehicle_damage
    if total < 1 and rules.vehicle_zero == "crippled":
        total = 1
    if total >= table.wrecked_from:
        return "wrecked"
    if total >= table.immobilised_from:
        return "immobilised"
    return "crippled" if total >= table.crippled_from else "nothing"


def impact(rules: WargameRules, weapon: Weapon, facing: Side, target: Hull) -> Impact:
    """What hits do from a weapon in plain hands, at no distance."""
    return _impact(
        rules, FiringGroup(weapon=weapon, models=1, accuracy=0, distance=0, side=facing), target
    )


def _impact(rules: WargameRules, group: FiringGroup, target: Hull) -> Impact:
    weapon, ours, theirs, _, damage_steps = firing(rules, group, target)
    table, side = rules.vehicle_damage, side_met(weapon, group.side)
    fire = "A grenade" if weapon.grenade else "Indirect fire" if weapon.indirect else "Direct fire"
    armour = target.armour.on(side)
    steps = [Step("W31", f"{fire} meets the {side} Armour, which is {armour}.")]
    armour, plated = theirs.stat("armour", armour, "W31")
    steps += plated + damage_steps
    cover, cover_steps = cover_bonus(rules, target.cover, indirect=weapon.indirect, shooter=ours)
    order = rules.order(target.order, vehicle=True).defence
    changes = [(order, ORDER_NAMES[target.order], "W3")] if target.order else []
    armour, changed = modified("Armour", armour, [*changes, (cover, "Cover", "W21")])
    steps += changed if cover else cover_steps + changed
    damage = weapon.damage
    if max(damage, armour) > table.cap:
        steps.append(Step("W32", f"Damage and Armour count as {table.cap} at most."))
        damage, armour = min(damage, table.cap), min(armour, table.cap)

    if armour - damage >= table.harmless_gap:
        text = f"Damage {damage} is {armour - damage} below Armour {armour}, so hits do nothing."
        return Impact(side, None, (), (*steps, Step("W32", text)))
    wound = None
    if rules.vehicle_hits == "wound_first":
        wound = wound_need(rules, damage, armour, stats=("Damage", "Armour"))
        steps += wound.steps
    if damage == armour:
        modifier, relation = 0, "equals"
    elif damage > armour:
        modifier, relation = table.above_armour, "is above"
    else:
        modifier, relation = table.below_armour, "is below"
    totals = [face + modifier for face in range(1, D6 + 1)]
    pushed, pushes = ours.stat("vehicle_roll", modifier, "W32")
    if pushes:
        totals = [
            min(max(total + pushed - modifier, min(total, _LOWEST_READ)), max(total, _HIGHEST_READ))
            for total in totals
        ]
    effects = tuple(damage_effect(rules, total) for total in totals)
    text = (
        f"Damage {damage} {relation} Armour {armour}, so the damage roll has "
        f"{signed(modifier) if modifier else 'no modifier'}. "
        f"{''.join(f'{step.text} ' for step in pushes)}"
        f"On the die, {Impact(side, wound, effects, ()).words}."
    )
    return Impact(side, wound, effects, (*steps, Step("W32", text)))


def set_up(
    rules: WargameRules, volley: Sequence[FiringGroup], target: Hull, mark: Target | None = None
) -> tuple[VehicleShots, ...]:
    return tuple(
        VehicleShots(aim(rules, group, mark or target), _impact(rules, group, target))
        for group in volley
    )


def wreck_chance(rules: WargameRules, volley: Sequence[FiringGroup], target: Hull) -> float:
    """The chance of a wreck as a float. Cheap, to rank targets."""
    parts = set_up(rules, volley, target)
    return 1 - prod(float(part.without("wrecked")) ** part.aim.shots for part in parts)


def vehicle_odds(
    rules: WargameRules, volley: Sequence[FiringGroup], target: Hull, mark: Target | None = None
) -> VehicleOdds:
    """The exact odds of `roll_at_vehicle`. `mark` is the unit aimed at, if that is another."""
    parts = set_up(rules, volley, target, mark)

    def without(*effects: Effect) -> Fraction:
        chances = (p.without(*effects) ** p.aim.shots for p in parts)
        return prod(chances, start=Fraction(1))

    # Wrecking shots are left out, so these weights add up to the chance of no wreck.
    shots = [(part.aim.shots, *part.weights("wrecked")) for part in parts]
    lost = sum_weights(((count, each) for count, each, _ in shots), most=target.weapons)
    total = prod(whole**count for count, _, whole in shots)
    survives, moves = without("wrecked"), without("wrecked", "immobilised")
    return VehicleOdds(
        shots=parts,
        wrecked=1 - survives,
        immobilised=survives - moves,
        crippled={count: Fraction(weight, total) for count, weight in enumerate(lost) if weight},
        unharmed=without("wrecked", "immobilised", "crippled") if target.weapons else moves,
        steps=once(step for part in parts for step in part.steps),
    )


def roll_at_vehicle(
    rules: WargameRules, volley: Sequence[FiringGroup], target: Hull, dice: Dice
) -> VehiclePlayed:
    """Every group rolls to hit, and then the hits are rolled for damage."""
    log = Log(dice)
    aims = [aim(rules, group, target) for group in volley]
    landed = [(each, hits) for each in aims if (hits := each.roll(log)).total]
    damage = roll_hits(rules, landed, target, log)
    return VehiclePlayed(rolls=tuple(log.rolls), steps=tuple(log.steps), damage=damage)


def roll_hits(
    rules: WargameRules, landed: Sequence[tuple[Aim, Score]], target: Hull, log: Log
) -> HullDamage:
    """Roll the damage for each group's hits."""
    done: Counter[Effect] = Counter()
    for each, (hits, _) in landed:
        blow = _impact(rules, each.group, target)
        log.steps += blow.steps
        count = (
            log.roll(blow.wound, hits, each.purpose("To wound"), "wound") if blow.wound else hits
        )
        if not (count and blow.effects):
            continue
        purpose = each.purpose("Damage")
        faces = log.dice.roll(count, D6, f"{purpose} ({blow.words})")
        effects = [blow.effects[face - 1] for face in faces]
        passed = tuple(effect != "nothing" for effect in effects)
        tally = Counter(effects)
        done += tally
        log.add(
            Roll(
                rule="W32",
                purpose=purpose,
                needs=blow.words,
                low_is_good=False,
                faces=faces,
                passed=passed,
                successes=sum(passed),
                result=listed(f"{tally[e]} × {e}" for e in EFFECT_WORDS if tally[e]),
            )
        )
    if done["wrecked"]:
        damage = HullDamage(wrecked=True)
    else:
        damage = HullDamage(False, done["immobilised"] > 0, min(done["crippled"], target.weapons))
    log.say("W32", damage.words)
    return damage
