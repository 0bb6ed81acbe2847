"""Questions on close combat and Morale."""

from flashpoint_engine.core.chance.dice import ScriptedDice
from flashpoint_engine.core.problems import Draw, Problem, amounts, citing, mixed, one_of
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted, inches, listed

from ..combat import fights
from ..combat.firing import wound_need
from ..combat.morale import heavy_losses, heavy_losses_steps, morale_test, roll_morale
from ..combat.troops import allocate, losses_step
from ..forces.profiles import Stance
from ..movement import Mover, charge_reach, move_reach, retreat_reach
from ..rules import WargameRules
from .skirmish import rolls, squad

_STANCES: tuple[Stance, ...] = "standing", "crouching", "prone"


def charging(rules: WargameRules, draw: Draw) -> Problem:
    mover = Mover(speed=draw.between(4, 6), stance=draw.pick(_STANCES))
    reach = charge_reach(rules, mover)
    upright = charge_reach(rules, mover.but(stance="standing")).inches
    slips = move_reach(rules, mover).inches, upright, upright + rules.stance(mover.stance).speed
    return Problem(
        "How far can the squad charge over open ground?",
        {"Squad": f"Speed {mover.speed}, {mover.stance}"},
        amounts(draw, reach.inches, *slips, words=inches),
        reach.steps,
    )


def striking(rules: WargameRules, draw: Draw) -> Problem:
    defence = draw.between(3, 6)
    attack = defence + draw.between(-1, 1)
    need = fights.strike_wound_need(rules, attack, defence)
    slips = (
        wound_need(rules, attack, defence),
        fights.strike_wound_need(rules, attack, defence + rules.cover.light_bonus),
        fights.strike_wound_need(rules, defence, attack),
    )
    return Problem(
        "A Strike hits. What does it need to wound?",
        {"Striker": f"Attack {attack}", "Target": f"Defence {defence}, in light cover"},
        rolls(draw, "wounds", need, *slips),
        need.steps,
    )


def striking_back(rules: WargameRules, draw: Draw) -> Problem:
    models, strikes, wounds = draw.between(5, 8), draw.between(2, 3), draw.between(2, 3)
    before = squad(models, strikes=strikes)
    after = before.after(allocate(rules, before, wounds))
    (answer,) = fights.set_up(rules, fights.strikes_back(rules, before, after), squad())
    left = len(after.soldiers)
    return Problem(
        f"The chargers deal {wounds} wounds. How many Strikes come back at them?",
        {"Charged squad": f"{models} models, each with {strikes} Strikes and 1 Hit Point"},
        amounts(draw, answer.count, models * strikes, left * strikes, left, 0),
        (
            losses_step(wounds, models - left, "the charged squad"),
            fights.return_step(rules),
            Step("W24", f"At {strikes} a model, that is {answer.count} Strikes."),
        ),
    )


def losing(rules: WargameRules, draw: Draw) -> Problem:
    # The tough squad always loses fewer models, which is not what decides.
    wounds = draw.between(3, 4)
    tough = fights.Toll(wounds + draw.between(-1, 1), 1, draw.pick((2, 4)))
    tolls = draw.shuffled((tough, fights.Toll(wounds, wounds, 2 * wounds)))
    beaten = fights.loser(*tolls)
    names = {"attacker": "The chargers", "defender": "The charged squad", None: "Neither"}
    text = f"The wounds suffered are {tolls[0].wounds} and {tolls[1].wounds}"
    if tolls[0].wounds == tolls[1].wounds:
        text += ", so the share of models lost decides"
    verdict = f"{names[beaten]} must test." if beaten else "That is level too, so nobody tests."
    return Problem(
        "Who loses the fight, and must test Morale?",
        {
            name: f"Suffered {toll.wounds} wounds, and lost {toll.casualties} of {toll.models}"
            for name, toll in zip(("Chargers", "Charged squad"), tolls, strict=True)
        },
        one_of(beaten, {**names, "both": "Both"}),
        (Step("W25", f"{text}. {verdict}"),),
    )


def testing(rules: WargameRules, draw: Draw) -> Problem:
    test = morale_test(rules, draw.between(5, 9))
    slips = (
        f"{test.morale} or higher on {test.dice}",
        morale_test(rules, test.morale - 1).words,
        f"{test.morale + 1} or higher on {test.dice}",
    )
    return Problem(
        f"A squad has Morale {test.morale}. What does it need to pass a test?",
        {},
        mixed(draw, test.words, *slips),
        test.steps,
    )


def losses(rules: WargameRules, draw: Draw) -> Problem:
    models = draw.between(5, 11)

    def words(lost: int) -> str:
        return counted(lost, "casualty", "casualties") if lost < models else "It never tests"

    return Problem(
        f"A squad of {models} is under fire. What is the least loss that makes it test?",
        {},
        amounts(draw, heavy_losses(rules, models), models // 2, models // 2 + 1, 1, words=words),
        citing(heavy_losses_steps(rules, squad(models)), "W27"),
    )


def retreating(rules: WargameRules, draw: Draw) -> Problem:
    mover = Mover(speed=draw.between(3, 6), stance=draw.pick(_STANCES))
    reach = retreat_reach(rules, mover)
    slips = move_reach(rules, mover).inches, charge_reach(rules, mover).inches, mover.speed / 2
    return Problem(
        "The squad fails its test. How far does it fall back over open ground?",
        {"Squad": f"Speed {mover.speed}, {mover.stance}"},
        amounts(draw, reach.inches, *slips, words=inches),
        reach.steps,
    )


def regrouping(rules: WargameRules, draw: Draw) -> Problem:
    test = morale_test(rules, draw.between(6, 8))
    total = test.morale + draw.between(-1, 2)
    faces = [(total + die) // test.count for die in range(test.count)]
    played = roll_morale(test, ScriptedDice(faces), "Regrouping")
    outcomes: dict[object, str] = {
        True: "It regroups, and acts normally",
        "late": "It regroups, but must sit out this turn",
        False: "It retreats again",
        "lost": "It is removed from the table",
    }
    return Problem(
        "A retreating squad tests at the start of its Movement. What happens?",
        {"Morale": str(test.morale), "Roll": listed(map(str, faces))},
        one_of(played.holds, outcomes),
        (*played.steps, Step("W29", f"{outcomes[played.holds]}.")),
    )


DRILLS = {
    "wargame-close-combat": (charging, striking, striking_back, losing),
    "wargame-morale": (testing, losses, retreating, regrouping),
}
