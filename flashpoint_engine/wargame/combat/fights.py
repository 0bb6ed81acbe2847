"""One fight between two units: setting it up, and rolled play (W23 to W25)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from flashpoint_engine.core.chance.dice import Dice, rolled_for
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted

from ..forces.profiles import MOST_SHOTS, ORDER_NAMES
from ..rules import WargameRules
from ..traits.acting import NOTHING, Acting, acting
from ..traits.conditions import Moment
from .blows import Blow, hitting, wounding
from .firing import hit_number, wound_need
from .morale import Pressure, roll_morale, unit_test
from .rolls import Log, Need, Played, modified, plain
from .troops import Soldier, Troop, allocate, defence_of, losses_step

Role = Literal["attacker", "defender"]
Names = tuple[str, str]
ROLE_NAMES: Names = ("the attackers", "the defenders")


@dataclass(frozen=True, slots=True)
class Strikes:
    """The Strikes of those models in a unit that fight alike."""

    count: int
    blow: Blow

    @property
    def hit(self) -> Need:
        return self.blow.hit

    @property
    def wound(self) -> Need:
        return self.blow.wounding.need

    @property
    def mean(self) -> Fraction:
        """The wounds from one Strike, after saves."""
        return self.blow.mean

    @property
    def steps(self) -> Steps:
        return self.hit.steps + self.blow.wounding.steps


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
    told = Need("W23", number, False, (), rules.wound_die).told("wounds")
    text = f"Attack {plain(attack)} {relation} Defence {plain(defence)}, so a hit {told}."
    return Need("W23", number, False, (*earlier, Step("W23", text)), rules.wound_die)


def _clash(
    rules: WargameRules, unit: Troop, enemy: Troop, soldier: Soldier | None = None
) -> tuple[Acting, Acting]:
    """The effects that work for a unit in a fight, or for one model of it, and for its enemy."""
    if not rules.traits:
        return NOTHING, NOTHING
    ours, theirs = unit.bearer(soldier, melee=True), enemy.bearer(melee=True)
    return acting(rules.traits, Moment("melee"), ours, theirs)


def fighting(rules: WargameRules, enemy: Troop) -> Pressure:
    """A Morale test after a fight feels the effects of the enemy as it came to the fight."""
    return lambda troop: _clash(rules, troop, enemy)[0]


def set_up(
    rules: WargameRules, striker: Troop, target: Troop, name: str = "the unit"
) -> tuple[Strikes, ...]:
    """A unit's Strikes, grouped by Combat Skill, Attack and traits."""
    alike: dict[object, list[Soldier]] = {}
    for each in striker.soldiers:
        alike.setdefault((each.combat_skill, each.attack, each.traits, each.blades), []).append(
            each
        )
    order, cause = rules.order(striker.order), ORDER_NAMES[striker.order] if striker.order else ""
    groups = []
    for soldiers in alike.values():
        first, count = soldiers[0], sum(each.strikes for each in soldiers)
        ours, theirs = _clash(rules, striker, target, first)
        if steps := ours.stat("strikes", first.strikes, "W23", least=0)[1]:
            gain = ours.stat("strikes", 0, "W23")[0]
            if (count := sum(max(0, each.strikes + gain) for each in soldiers)) > MOST_SHOTS:
                raise InvalidInputError(
                    f"traits: they make {count:,} Strikes, and the limit is {MOST_SHOTS:,}"
                )
        skill, gifts = ours.stat("combat_skill", first.combat_skill, "W23")
        skill, ordered = modified("Combat Skill", skill, [(order.combat_skill, cause, "W3")])
        number = hit_number(rules, skill)
        text = (
            f"{counted(count, 'Strike')} from {name}. With Combat Skill {plain(skill)}, "
            f"each {Need('W23', number, True, (), rules.hit_die).told('hits')}."
        )
        hit = Need(
            "W23", number, True, (*steps, *gifts, *ordered, Step("W23", text)), rules.hit_die
        )
        attack, gifts = ours.stat("attack", first.attack, "W23")
        attack, ordered = modified("Attack", attack, [(order.attack, cause, "W3")])
        defence, guarded = defence_of(rules, target, None, theirs)
        wound = strike_wound_need(rules, attack, defence, gifts + ordered + guarded)
        groups.append(Strikes(count, Blow(hitting(hit, ours), wounding(wound, ours, theirs))))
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


def _roll_strikes(
    rules: WargameRules, striker: Troop, target: Troop, names: Names, log: Log
) -> int:
    wounds, (name, enemy) = 0, names
    for group in set_up(rules, striker, target, name):
        log.steps += group.hit.steps
        hits = log.throw(group.hit, group.count, f"To hit, {name}", lambda n: counted(n, "hit"))
        if hits.total:
            log.steps += group.blow.wounding.steps
            wounds += group.blow.wounding.roll(log, hits, f"To wound, {name}", enemy)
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
        dealt = _roll_strikes(rules, attacker, defender, names, log)
    their_wounded, them, their_toll = _suffer(rules, defender, dealt, names[1], log)
    taken, returning = 0, strikes_back(rules, defender, them)
    if returning.soldiers:
        log.steps.append(return_step(rules))
        with rolled_for(names[1]):
            taken = _roll_strikes(rules, returning, attacker, (names[1], names[0]), log)
    our_wounded, us, our_toll = _suffer(rules, attacker, taken, names[0], log)

    beaten, flees = loser(our_toll, their_toll), False
    if beaten:
        name, troop = (names[0], us) if beaten == "attacker" else (names[1], them)
        why = f"{counted(max(dealt, taken), 'wound')} suffered to {min(dealt, taken)}"
        if dealt == taken:
            why = "equal wounds but the larger share of models lost"
        log.say("W25", f"With {why}, the fight goes against {name}.")
        attack = fighting(rules, defender if beaten == "attacker" else attacker)
        with rolled_for(name):
            test = roll_morale(unit_test(rules, troop, attack), dice, f"Morale test, {name}")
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
