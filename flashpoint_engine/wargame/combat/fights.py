"""One fight between two units: setting it up, and rolled play (W23 to W25)."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from flashpoint_engine.core.chance.dice import Dice, rolled_for
from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted

from ..forces.profiles import ORDER_NAMES
from ..rules import D6, WargameRules
from .firing import hit_number, wound_need
from .morale import roll_morale, unit_test
from .rolls import Log, Need, Played, modified, plain
from .troops import Troop, allocate, defence_of, losses_step

Role = Literal["attacker", "defender"]
Names = tuple[str, str]
ROLE_NAMES: Names = ("the attackers", "the defenders")


@dataclass(frozen=True, slots=True)
class Strikes:
    """The Strikes of those models in a unit that fight alike."""

    count: int
    hit: Need
    wound: Need

    @property
    def chance(self) -> Fraction:
        """That one Strike wounds."""
        return Fraction(self.hit.ways * self.wound.ways, D6 * D6)


class Toll(NamedTuple):
    """What one unit suffered in a fight, and how many models it brought."""

    wounds: int
    casualties: int
    models: int


@dataclass(frozen=True, slots=True)
class SidePlayed:
    wounded: tuple[int, ...]
    """The model that took each wound, by its place among the unit's soldiers."""
    after: Troop
    casualties: int
    retreats: bool


@dataclass(frozen=True, kw_only=True)
class FightPlayed(Played):
    attacker: SidePlayed
    defender: SidePlayed
    loser: Role | None

    @property
    def engaged(self) -> bool:
        """Whether the two units are still locked in the fight."""
        return all(s.after.soldiers and not s.retreats for s in (self.attacker, self.defender))


def strike_wound_need(rules: WargameRules, attack: int, defence: int, earlier: Steps = ()) -> Need:
    """What a hit needs to wound in close combat, where cover never counts."""
    if rules.melee_wounds == "shooting_table":
        return wound_need(rules, attack, defence, earlier=earlier, stats=("Attack", "Defence"))
    table = rules.strikes_wound_on
    if attack == defence:
        number, relation = table.equal, "equals"
    else:
        number, relation = (
            (table.above, "is above") if attack > defence else (table.below, "is below")
        )
    told = Need("W23", number, False).told("wounds")
    text = f"Attack {plain(attack)} {relation} Defence {plain(defence)}, so a hit {told}."
    return Need("W23", number, False, (*earlier, Step("W23", text)))


def set_up(
    rules: WargameRules, striker: Troop, target: Troop, name: str = "the unit"
) -> tuple[Strikes, ...]:
    """A unit's Strikes, grouped by Combat Skill and Attack."""
    counts: Counter[tuple[int, int]] = Counter()
    for soldier in striker.soldiers:
        counts[soldier.combat_skill, soldier.attack] += soldier.strikes
    order, cause = rules.order(striker.order), ORDER_NAMES[striker.order] if striker.order else ""
    defence, defence_steps = defence_of(rules, target)
    groups = []
    for (base_skill, base_attack), count in counts.items():
        skill, steps = modified("Combat Skill", base_skill, [(order.combat_skill, cause, "W3")])
        attack, more = modified("Attack", base_attack, [(order.attack, cause, "W3")])
        number = hit_number(rules, skill)
        text = (
            f"{counted(count, 'Strike')} from {name}. With Combat Skill {plain(skill)}, "
            f"each {Need('W23', number, True).told('hits')}."
        )
        hit = Need("W23", number, True, (*steps, Step("W23", text)))
        groups.append(
            Strikes(count, hit, strike_wound_need(rules, attack, defence, more + defence_steps))
        )
    return tuple(groups)


def strikes_back(rules: WargameRules, before: Troop, after: Troop) -> Troop:
    """The models of the charged unit that get to strike."""
    return before if rules.return_strikes == "simultaneous" else after


def loser(attacker: Toll, defender: Toll) -> Role | None:
    """Who must test Morale: nobody after a draw, or when a unit is wiped out."""
    if attacker.casualties == attacker.models or defender.casualties == defender.models:
        return None
    ours = attacker.wounds, attacker.casualties * defender.models
    theirs = defender.wounds, defender.casualties * attacker.models
    return None if ours == theirs else "attacker" if ours > theirs else "defender"


def return_step(rules: WargameRules) -> Step:
    if rules.return_strikes == "simultaneous":
        return Step("W24", "The charged unit strikes at the same moment, with all its models.")
    return Step("W24", "The charged unit strikes back, with only the models that survive.")


def _roll_strikes(rules: WargameRules, striker: Troop, target: Troop, name: str, log: Log) -> int:
    wounds = 0
    for group in set_up(rules, striker, target, name):
        log.steps += group.hit.steps
        if hits := log.roll(group.hit, group.count, f"To hit, {name}", "hit"):
            log.steps += group.wound.steps
            wounds += log.roll(group.wound, hits, f"To wound, {name}", "wound")
    return wounds


def _suffer(
    rules: WargameRules, troop: Troop, wounds: int, name: str, log: Log
) -> tuple[tuple[int, ...], Troop, Toll]:
    wounded = allocate(rules, troop, wounds)
    after, models = troop.after(wounded), len(troop.soldiers)
    toll = Toll(wounds, models - len(after.soldiers), models)
    log.steps.append(losses_step(wounds, toll.casualties, name))
    return wounded, after, toll


def roll_fight(
    rules: WargameRules, attacker: Troop, defender: Troop, dice: Dice, names: Names = ROLE_NAMES
) -> FightPlayed:
    """The attacker rolls to hit and to wound, then the defender, and the loser tests Morale."""
    log = Log(dice)
    with rolled_for(names[0]):
        dealt = _roll_strikes(rules, attacker, defender, names[0], log)
    their_wounded, them, their_toll = _suffer(rules, defender, dealt, names[1], log)
    taken, returning = 0, strikes_back(rules, defender, them)
    if returning.soldiers:
        log.steps.append(return_step(rules))
        with rolled_for(names[1]):
            taken = _roll_strikes(rules, returning, attacker, names[1], log)
    our_wounded, us, our_toll = _suffer(rules, attacker, taken, names[0], log)

    beaten, flees = loser(our_toll, their_toll), False
    if beaten:
        name, troop = (names[0], us) if beaten == "attacker" else (names[1], them)
        why = f"{counted(max(dealt, taken), 'wound')} suffered to {min(dealt, taken)}"
        if dealt == taken:
            why = "equal wounds but the larger share of models lost"
        log.say("W25", f"With {why}, the fight goes against {name}.")
        with rolled_for(name):
            test = roll_morale(unit_test(rules, troop), dice, f"Morale test, {name}")
        log.include(test)
        flees = not test.holds
        if flees:
            log.say("W28", f"The fight ends in a retreat by {name}.")
        else:
            log.say("W25", "The losers hold, so the units stay engaged.")
    elif us.soldiers and them.soldiers:
        log.say("W25", "The fight is drawn, so the units stay engaged.")
    else:
        log.say("W25", "Nobody tests Morale when a unit is wiped out.")
    return FightPlayed(
        rolls=tuple(log.rolls),
        steps=tuple(log.steps),
        attacker=SidePlayed(our_wounded, us, our_toll.casualties, flees and beaten == "attacker"),
        defender=SidePlayed(
            their_wounded, them, their_toll.casualties, flees and beaten == "defender"
        ),
        loser=beaten,
    )
