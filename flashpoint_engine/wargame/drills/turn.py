"""Questions on the turn, and on a full battle."""

from dataclasses import replace

from flashpoint_engine.core.chance.dice import ScriptedDice
from flashpoint_engine.core.problems import Draw, Problem, amounts, mixed, one_of
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import inches, listed

from ..combat.firing import why_barred
from ..forces.profiles import ORDER_NAMES, Order, Stance
from ..movement import Mover, charge_reach, move_reach, retreat_reach
from ..rules import D6, WargameRules
from ..turn import (
    ROUNDS,
    final_result,
    objective_holder,
    order_of_play,
    roll_initiative,
    roll_reserves,
)
from .skirmish import RIFLE, firing

_PLAYERS = "Ana", "Ben"


def next_to_act(rules: WargameRules, draw: Draw) -> Problem:
    faces = draw.shuffled(range(1, D6 + 1))[:2]
    initiative = roll_initiative(rules, _PLAYERS, ScriptedDice(faces))
    play = order_of_play(rules, initiative.players)
    at = draw.between(0, 2)
    (player, round_), following = play.moves[at : at + 2]
    place = ROUNDS.index(round_)
    slips = [(name, each) for each in ROUNDS[place : place + 2] for name in _PLAYERS]
    slips = [move for move in slips if move != (player, round_)]
    return Problem(
        f"{player} has just finished acting in the {round_.title()} round. Who acts next?",
        {"Initiative": listed(f"{n} rolled {f}" for n, f in zip(_PLAYERS, faces, strict=True))},
        mixed(
            draw, *(f"{name}, in the {each.title()} round" for name, each in (following, *slips))
        ),
        (
            Step("W1", f"The rounds are {listed(each.title() for each in ROUNDS)}."),
            *initiative.steps,
            *play.steps,
        ),
    )


def reserves(rules: WargameRules, draw: Draw) -> Problem:
    face = min(max(rules.reserves_arrive_on + draw.between(-1, 1), 1), D6)
    arrival = roll_reserves(rules, ScriptedDice([face]))
    return Problem(
        f"A unit in reserve rolls a {face}. What happens to it?",
        {},
        one_of(
            "moved" if arrival.arrives else "waits",
            {
                "moved": "It arrives, and counts as having moved",
                "still": "It arrives, and counts as standing still",
                "waits": "It waits for the next turn",
                "lost": "It misses the battle",
            },
        ),
        arrival.steps,
    )


def movement(rules: WargameRules, draw: Draw) -> Problem:
    stances: tuple[Stance, ...] = "crouching", "prone"
    mover = Mover(speed=draw.between(4, 7), order="blitzkrieg", stance=draw.pick(stances))
    reach = move_reach(rules, mover, terrain=True)
    slips = (
        move_reach(rules, mover),
        move_reach(rules, mover.but(stance="standing"), terrain=True),
        move_reach(rules, mover.but(order=None), terrain=True),
    )
    return Problem(
        "How far can the squad move?",
        {
            "Squad": f"Speed {mover.speed}, {mover.stance}",
            "Order": ORDER_NAMES["blitzkrieg"],
            "Ground": "The move starts in terrain",
        },
        amounts(draw, reach.inches, *(slip.inches for slip in slips), words=inches),
        reach.steps,
    )


def attacks(rules: WargameRules, draw: Draw) -> Problem:
    orders: tuple[Order | None, ...] = (None, *ORDER_NAMES)
    order = draw.pick(orders)
    no_shot = why_barred(rules, replace(firing(RIFLE), order=order))
    no_charge = charge_reach(rules, Mover(speed=4, order=order)).barred
    bars = [bar for bar in (no_shot, no_charge) if bar] or [Step("W3", "No order holds it back.")]
    plans = {
        (True, True): "Shoot, and then charge",
        (True, False): "Shoot, but not charge",
        (False, True): "Charge, but not shoot",
        (False, False): "Neither shoot nor charge",
    }
    right = plans[not no_shot, not no_charge]
    return Problem(
        "An enemy is close by and in sight. What is the most that the squad may do to it?",
        {"Order": ORDER_NAMES[order] if order else "None"},
        mixed(draw, right, "Charge, and then shoot", *plans.values()),
        (*bars, Step("W7", "A unit that may do both shoots first, and never after the fight.")),
    )


def objective(rules: WargameRules, draw: Draw) -> Problem:
    reach = rules.objective_reach
    distances = draw.shuffled((max(reach - draw.between(1, 2), 0), reach + draw.between(0, 1)))
    nearest = dict(zip(_PLAYERS, distances, strict=True))
    holder, step = objective_holder(rules, nearest)
    return Problem(
        "The last turn ends, and nobody is retreating. Who holds the objective?",
        {f"{name}'s nearest model": f"{inches(gap)} from it" for name, gap in nearest.items()},
        one_of(holder, {**{name: name for name in _PLAYERS}, None: "Nobody", "both": "Both"}),
        (step,),
    )


def score(rules: WargameRules, draw: Draw) -> Problem:
    holder, other = draw.shuffled(_PLAYERS)
    loss, worth = draw.between(4, 12), draw.between(3, 6)
    lost = {other: loss, holder: loss + worth + draw.pick((-2, -1, 0, 2))}
    result = final_result({name: lost[name] for name in _PLAYERS}, {holder: worth})
    held = {holder: f"holds an objective worth {worth}", other: "holds no objective"}
    return Problem(
        "The last turn is over. Who wins the battle?",
        {name: f"Has lost {lost[name]} points of units, and {held[name]}" for name in _PLAYERS},
        one_of(result.winner, {**{name: name for name in _PLAYERS}, None: "It is a draw"}),
        result.steps,
    )


def rough_retreat(rules: WargameRules, draw: Draw) -> Problem:
    mover = Mover(speed=draw.between(3, 7))
    reach = retreat_reach(rules, mover, terrain=True)
    slips = retreat_reach(rules, mover), move_reach(rules, mover, terrain=True)
    return Problem(
        "The squad has failed its Morale test. How far does it retreat?",
        {"Squad": f"Speed {mover.speed}, standing", "Ground": "The path crosses a hedge"},
        amounts(draw, reach.inches, *(slip.inches for slip in slips), 0.0, words=inches),
        reach.steps,
    )


DRILLS = {
    "wargame-turn": (next_to_act, reserves, movement, attacks),
    "wargame-battle": (objective, score, rough_retreat),
}
