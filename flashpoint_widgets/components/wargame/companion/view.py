"""The game as it stands: whose round it is, what is due, and what each unit can do."""

from collections.abc import Iterator
from typing import Any, get_args

from markupsafe import Markup

from flashpoint_engine.core.words import inches
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame import WargameRules, battle
from flashpoint_engine.wargame.battle import Entry, State, Unit, why_not
from flashpoint_engine.wargame.battle.commands import Dated
from flashpoint_engine.wargame.forces.profiles import ORDER_NAMES, Stance
from flashpoint_engine.wargame.tabletop import Aura, Fled, Hold, Hurt, Moved, due
from flashpoint_widgets.runtime.spec import Show, View
from flashpoint_widgets.ui import controls, parts
from flashpoint_widgets.ui.html import join, rule_link, tag

from ..battle_table.panels import cards, news
from ..playtests import sending
from . import actions, attacking, forces
from .inputs import Inputs

Button = dict[str, Any]


def _button(label: str, command: Dated, pressed: bool | None = None) -> Button:
    args = {"command": command.model_dump(mode="json")}
    return {"label": label, "act": "do", "args": args, "pressed": pressed}


def _usual(rules: WargameRules, state: State, unit: Unit) -> Iterator[Button]:
    """What the unit can do in this round."""
    said: dict[str, Any] = {**state.stamp, "unit": unit.name}

    def may(action: battle.Action) -> bool:
        return not why_not(rules, state, unit, action)

    if may("call"):
        yield _button("Roll to arrive", battle.CallReserve(**said))
    for stance in get_args(Stance) if may("stance") else ():
        command = battle.SetStance(**said, stance=stance)
        yield _button(stance.capitalize(), command, unit.stance == stance)
    if may("move"):
        full, slowed = (
            battle.reach(rules, state, unit.name, terrain=t).inches for t in (False, True)
        )
        yield _button(f"It moves: {inches(full)}, or {inches(slowed)} in terrain", Moved(**said))
    if may("fall_back"):
        yield _button("Leave the fight", battle.FallBack(**said))
    if (may("shoot") or may("charge")) and state.enemies(unit.player):
        yield {"label": "Attack…", "act": "aim", "args": {"unit": unit.name}}
    if unit.place == "table" and unit.retreating:
        yield _button("It reached its edge", Fled(**said))


def _rarer(rules: WargameRules, state: State, unit: Unit) -> Iterator[Button]:
    said: dict[str, Any] = {**state.stamp, "unit": unit.name}
    if not why_not(rules, state, unit, "leave"):
        yield _button("Leave the squad", battle.Leave(**said))
    if unit.place != "table":
        return
    for joining in battle.joins(rules, state, unit.name):
        yield _button(f"Join {joining.squad}, if within {inches(rules.solo_reach)}", joining)
    friends = (each for each in state.force(unit.player) if each is not unit)
    for trait in dict.fromkeys(trait for each in friends for _, trait in state.auras(each)):
        within = trait.name in state.lent(unit)
        label = f"Within {inches(trait.aura or 0)} of {trait.name}"
        yield _button(label, Aura(**said, trait=trait.name, within=not within), within)
    if not unit.vehicle:
        yield _button("Take a wound", Hurt(**said))


def _sides(rules: WargameRules, state: State) -> list[dict[str, Any]]:
    """The side with the move comes first."""
    scores, sides = battle.standing(rules, state).scores, []
    for player in sorted(state.scenario.players, key=lambda each: each.name != state.player):
        order = state.order(player.name)
        units = [
            {
                "name": unit.name,
                "gone": unit.place == "lost",
                "head": cards.heading(state, unit),
                "card": cards.details(rules, state, unit),
                "buttons": [] if state.result else [*_usual(rules, state, unit)],
                "more": [] if state.result else [*_rarer(rules, state, unit)],
            }
            for unit in state.units
            if unit.player == player.name
        ]
        title = f"{player.name}: {scores[player.name]}"
        sides.append({"title": title, "order": ORDER_NAMES[order] if order else "", "units": units})
    return sides


def _objectives(rules: WargameRules, state: State) -> Iterator[dict[str, Any]]:
    for place, (holder, _) in enumerate(() if state.result else battle.holders(rules, state)):
        objective = state.scenario.objectives[place]
        buttons = [
            _button(
                name or "Nobody", Hold(**state.stamp, objective=place, holder=name), name == holder
            )
            for name in (None, *state.players_left)
        ]
        yield {"name": f"{objective.name} ({objective.points})", "buttons": buttons}


def _onward(rules: WargameRules, state: State) -> list[Button]:
    passing = battle.Pass(**state.stamp)
    if state.round == "initiative":
        return [_button("Roll for initiative", passing)]
    if state.round == "order":
        orders = ORDER_NAMES.items()
        given = (_button(name, battle.GiveOrder(**state.stamp, order=o)) for o, name in orders)
        return [*given, _button("No order", passing)]
    if len(state.agenda) > 1:
        player, round_ = state.agenda[1]
        return [_button(f"Next: {player}’s {round_.title()}", passing)]
    return [_button("End the battle" if state.turn >= rules.turns else "End the turn", passing)]


def _told(entry: Entry, *, faces: bool) -> Markup:
    """What the last command did."""
    lines = []
    for event in entry.events:
        rolls = [
            news.handful(roll)
            if faces and roll.faces
            else tag("p", f"{roll.purpose}: {roll.result}", class_="fp-hint")
            for roll in event.rolls
        ]
        lines.append(tag("li", tag("p", event.text, " ", rule_link(event.rule)), rolls))
    return tag("ul", lines, class_="fp-told") if lines else join()


def _roll(inputs: Inputs) -> dict[str, Any] | None:
    if not (roll := actions.wanted(inputs)):
        return None
    faces = () if roll.either else range(1, roll.sides + 1)
    return {
        "purpose": roll.purpose,
        "dice": f"{roll.player} rolls {roll.count} D{roll.sides}.",
        "most": roll.count if roll.either else None,
        "faces": [parts.die(face, roll.sides) for face in faces],
    }


def view(inputs: Inputs, edition: Edition, _: Show) -> View:
    if not inputs.game:
        return forces.view(inputs, edition)
    record = inputs.record
    rules, state, roll = record.rules, record.state, _roll(inputs)
    whose = (
        "Initiative" if state.round == "initiative" else f"{state.player}’s {state.round.title()}"
    )
    now = news.verdict(state) or f"Turn {state.turn} of {rules.turns}: {whose}"
    attack = None if roll or not inputs.attack else attacking.form(rules, state, inputs.attack)
    reminders = [*due(rules, state), *(state.result.steps if state.result else ())]
    last = record.entries[-1] if record.entries else None
    return View(
        f"{now}.",
        controls={"dice": [controls.toggle("own_dice", "We roll our own dice", inputs.own_dice)]},
        data={
            "stage": "over"
            if state.result
            else "dice"
            if roll
            else "attack"
            if attack
            else "round",
            "at": inputs.moment,
            "now": now,
            "first": " then ".join(state.initiative),
            "told": last and _told(last, faces=inputs.rolled_here),
            "due": parts.steps(reminders) if reminders else "",
            "onward": [] if state.result else _onward(rules, state),
            "roll": roll,
            "attack": attack,
            "sides": _sides(rules, state),
            "objectives": [*_objectives(rules, state)],
            "last_turn": state.turn == rules.turns,
            "undo": bool(last or inputs.throw or inputs.attack),
            "other_rules": rules != state.scenario.under(edition.rules.wargame),
            "sending": state.result and sending.offer(str(inputs.began), now, record.edition),
        },
        finished=bool(state.result),
    )
