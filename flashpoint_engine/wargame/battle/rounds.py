"""From one round to the next, with all that happens by itself on the way (W1, W2, W29, W33)."""

from collections import Counter
from dataclasses import replace

from flashpoint_engine.core.geometry.shapes import Circle, gap

from ...core.steps import Step
from ..combat.morale import roll_morale, unit_test
from ..combat.rolls import Roll
from ..rules import WargameRules
from ..turn import Result, final_result, objective_holder, order_of_play, roll_initiative
from .attacks import fight
from .events import Play
from .losses import retreat
from .state import State


def holders(rules: WargameRules, state: State) -> tuple[tuple[str | None, Step], ...]:
    """Who holds each of the scenario's objectives now, and why."""
    found = []
    for place, objective in enumerate(state.scenario.objectives):
        spot, nearest = Circle(objective.x, objective.y, 0), dict[str, float]()
        for unit in (unit for unit in state.on_table if not unit.retreating):
            if not state.measured:
                inches = min(gap(spot, shape) for shape in unit.shapes)
                nearest[unit.player] = min(inches, nearest.get(unit.player, inches))
            elif state.measured.holders[place] == unit.player:
                nearest[unit.player] = 0
        holder, step = objective_holder(rules, nearest)
        found.append((holder, Step(step.rule, f"{objective.name}: {step.text}")))
    return tuple(found)


def standing(rules: WargameRules, state: State) -> Result:
    """The result, or else the scores so far, with no word of a winner or a draw."""
    if state.result:
        return state.result
    count = _counted_up(rules, state)
    lead = f"{count.winner} is ahead" if count.winner else "Nobody is ahead"
    so_far = Step("W33", f"{lead}, and the battle is not over.")
    return Result(count.scores, None, (*count.steps[:-1], so_far))


def _counted_up(rules: WargameRules, state: State) -> Result:
    lost, held = dict.fromkeys((p.name for p in state.scenario.players), 0), Counter[str]()
    for unit in state.units:
        lost[unit.player] += unit.points if unit.place == "lost" else 0
    holding = holders(rules, state)
    for objective, (holder, _) in zip(state.scenario.objectives, holding, strict=True):
        if holder:
            held[holder] += objective.points
    result = final_result(lost, held)
    if len(left := state.players_left) == 1:
        alone = Step("W33", f"Only {left[0]} has units left, and so wins at once.")
        return Result(result.scores, left[0], (alone,))
    return replace(result, steps=(*(step for _, step in holding), *result.steps))


def _finish(play: Play) -> None:
    result = _counted_up(play.rules, play.state)
    play.state = replace(play.state, result=result)
    text = f"{result.winner} won the battle." if result.winner else "The battle ended in a draw."
    play.tell("result", "W33", text, steps=result.steps)


def settle(play: Play) -> None:
    """End the battle if it is decided, and pass over a player who has nothing left."""
    while not play.state.result:
        left = play.state.players_left
        if len(left) < 2:
            _finish(play)
        elif play.state.player in left:
            return
        else:
            end_round(play)


def end_round(play: Play) -> None:
    state = play.state
    if state.round == "initiative":
        _roll_initiative(play)
        return
    if state.round == "attack":
        play.put(*(replace(u, pinned=False) for u in state.force(state.player) if u.pinned))
    if len(state.agenda) > 1:
        play.state = replace(play.state, agenda=state.agenda[1:])
        if play.state.round == "movement":
            _begin_movement(play)
        elif play.state.round == "attack" and not state.attacks_begun:
            _begin_attacks(play)
    elif state.turn >= play.rules.turns:
        _finish(play)
    else:
        play.state = replace(
            play.state,
            units=tuple(replace(u, done=frozenset(), fired=frozenset()) for u in play.state.units),
            turn=state.turn + 1,
            agenda=((state.players_left[0], "initiative"),),
            initiative=(),
            orders=(),
            fought=(),
            attacks_begun=False,
        )


def _roll_initiative(play: Play) -> None:
    rolled = roll_initiative(play.rules, play.state.players_left, play.dice)
    order = order_of_play(play.rules, rolled.players)
    rolls = tuple(
        Roll(
            rule="W2",
            purpose=f"{name}'s initiative",
            needs="the highest",
            low_is_good=False,
            faces=(face,),
            passed=(best := face == max(each for _, each in throw),),
            successes=int(best),
            result=str(face),
        )
        for throw in rolled.throws
        for name, face in throw
    )
    text = f"{rolled.players[0]} won the initiative for turn {play.state.turn}."
    play.tell("initiative", "W2", text, rolls=rolls, steps=rolled.steps + order.steps)
    play.state = replace(play.state, initiative=rolled.players, agenda=order.moves)


def _begin_movement(play: Play) -> None:
    force = play.state.force(play.state.player)
    play.put(*(replace(u, pinned=True, under_fire=False) for u in force if u.under_fire))
    for unit in (play.state.unit(each.name) for each in force if each.retreating):
        test = unit_test(play.rules, play.state.troop(unit))
        played = roll_morale(test, play.dice, f"Test to regroup, {unit.name}")
        text = f"{unit.name} {'regrouped' if played.holds else 'failed to regroup'}."
        play.tell("regroup", "W29", text, unit, rolls=played.rolls, steps=played.steps)
        if played.holds:
            play.put(replace(unit, retreating=False))
        else:
            retreat(play, unit.name)


def _begin_attacks(play: Play) -> None:
    play.state = replace(play.state, attacks_begun=True)

    def rank(name: str) -> tuple[int, str]:
        return play.state.initiative.index(play.state.unit(name).player), name

    while due := [pair for pair in play.state.fights if pair not in play.state.fought]:
        (_, first), (_, second) = min(sorted(map(rank, pair)) for pair in due)
        fight(play, first, second)
