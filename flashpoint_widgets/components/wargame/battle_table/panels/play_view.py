"""A battle in play: the tracker, the table, and the panel for its present stage."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flashpoint_engine.core.steps import Step
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import Charge, Event, Shoot, State, Unit, holders
from flashpoint_engine.wargame.turn import ROUNDS
from flashpoint_widgets.runtime.spec import View
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, tag

from ...playtests import sending
from ..guide import lessons
from ..guide import words as guide
from ..inputs import PendingRoll, Selection, TableInputs
from ..playing import drafting
from ..playing.actions import moment
from ..playing.choosing import Aim, aim_of, can, targets_of
from ..playing.game import Game
from . import cards, news, picture
from . import stages as panels
from .attacking import attack
from .stages import Panel, button

_DECIDING = {
    "order": panels.order,
    "deployment": panels.deployment,
    "movement": panels.movement,
    "attack": attack,
}
_MOST_RECENT = 12


def _last_event(game: Game, before: int) -> int:
    """The place of the latest command at which something happened."""
    return next((n for n in reversed(range(before)) if game.record.entries[n].events), 0)


def _shown(table: TableInputs, game: Game) -> tuple[int, int]:
    """The commands that this stage tells of."""
    if table.stage in ("replay", "watching"):
        last = game.length if table.replay is None else table.replay
        return max(_last_event(game, last), 0 if table.stage == "replay" else table.seen), last
    return max(table.seen, game.length - 4 * _MOST_RECENT), game.length


def _purpose(throw: PendingRoll, state: State) -> str:
    """With the attack that led to the roll, which may be someone else's."""
    text, command = throw.purpose[0].upper() + throw.purpose[1:], throw.command
    if throw.unit and throw.unit not in throw.purpose:
        text = f"{throw.unit}: {throw.purpose}"
    if throw.round == "initiative" and len(throw.faces) >= len(state.players_left):
        return f"{text}, again, to break a tie"
    if isinstance(command, Shoot | Charge):
        return f"{command.unit} against {command.target}. {text}"
    return text


def _panel(table: TableInputs, game: Game) -> Panel:
    stage, state, (first, last) = table.stage, game.state, _shown(table, game)
    if stage in _DECIDING:
        panel = _DECIDING[stage](game, table.selection)
        if len(game.people) > 1 and stage in ("order", "deployment"):
            panel.title = f"{state.player}: {panel.title}"
        if recent := news.told(game, first, last, brief=True):
            panel.body.append(tag("div", recent, class_="fp-recent"))
        return panel
    if stage == "dice" and table.throw:
        throw = table.throw
        title = f"Roll {throw.count} × D{throw.sides}"
        return Panel(title, _purpose(throw, state), secondary=button("Roll for me", "dice"))
    if stage == "over" and state.result:
        body: list[object] = [parts.steps(state.result.steps)]
        again = button("Watch the replay", "replay", {"on": True, "place": 0})
        return Panel(news.verdict(state), "", body, button("New battle", "leave"), again)
    body = [news.told(game, first, last)]
    if stage == "replay":
        return Panel("Replay", "", body, button("Back to the battle", "replay"))
    if stage == "report":
        return Panel("What happened", "", body, button("Carry on", "carry_on"))
    title = f"{state.player} is playing" if state.player in game.computers else "Nothing to decide"
    return Panel(title, "", body, button("Skip ahead", "step", {"on": True}))


def _whose(game: Game, player: str) -> str:
    if player in game.computers:
        return f"{player}'s move (the computer)"
    return f"Your move, {player}" if len(game.people) == 1 else f"{player}'s move"


def _tracker(table: TableInputs, game: Game, state: State) -> dict[str, Any]:
    turn, round_, player = state.turn, state.round, state.player
    first, last = _shown(table, game)
    if table.stage in ("report", "replay") and first < last:
        # It dates what is on show, which play may have left behind.
        events = game.record.entries[_last_event(game, last)].events
        if events and (table.stage == "replay" or game.automatic):
            turn, round_, player = events[-1].turn, events[-1].round, events[-1].mover
    over = state.result and table.stage != "report"
    whose = "Rolling for initiative" if round_ == "initiative" else _whose(game, player)
    if table.stage == "replay" and round_ != "initiative":
        whose = f"Replay: {player}'s move"
    side = None if over or round_ == "initiative" else news.side(state, player)
    if table.stage == "dice" and (throw := table.throw):
        turn, round_, side = throw.turn, throw.round, news.side(state, throw.player)
        whose = f"Your roll, {throw.player}" if len(game.people) == 1 else f"{throw.player}'s roll"
    return {
        "turn": f"Turn {turn} of {game.rules.turns}",
        "whose": "The battle is over" if over else whose,
        "side": side,
        "rounds": [name.title() for name in ROUNDS],
        "round": None if over else ROUNDS.index(round_),
    }


def _selected(game: Game, selection: Selection, unit: Unit, aim: Aim | None) -> dict[str, Any]:
    """What field.js needs to handle the chosen unit, which stands where its draft puts it."""
    state, name = game.state, unit.name
    moves, arrives = can(game, name, "move"), can(game, name, "arrive")
    held = None if selection.model is None else unit.figure(selection.model)
    near = (unit if arrives else state.unit(name)).shapes
    return {
        "chosen": name,
        "model": selection.model,
        "steering": moves or arrives,
        "turning": arrives or (can(game, name, "face") and (bool(selection.draft) or not moves)),
        "centre": held.point if held else unit.centre,
        "facing": (held or unit.figures[0]).at.facing,
        "goal": lessons.goal(game.lesson, state, state.unit(name)) if moves else None,
        "targets": targets_of(game, name) if state.round == "attack" else [],
        "aimed": aim and aim.target,
        "focus": picture.box_round(near + state.unit(aim.target).shapes, 3)
        if aim
        else picture.box_round(near, 6),
    }


def _deciding_field(game: Game, selection: Selection) -> dict[str, Any]:
    state, draft, aim = game.state, drafting.draft_of(game, selection), aim_of(game, selection)
    shown = state.with_units([drafting.after(state, draft)]) if draft else state
    began = sum(entry.command.turn < state.turn for entry in game.record.entries)
    under = list(picture.traces(game, began, game.length, fire=False))
    handling: dict[str, Any] = {"live": True, "movers": [draft.unit] if draft else []}
    if state.round == "movement":
        handling["movers"] = [unit.name for unit in state.force(state.player)]
    if selection.unit and (unit := shown.unit(selection.unit)).place == "table":
        handling |= _selected(game, selection, unit, aim)
        under += picture.moving(game, selection, state.unit(unit.name))
        if handling["turning"] or state.round == "attack":
            under.append(picture.lanes(game.rules, state, unit))
    over = picture.aiming(game, aim) if aim else None
    return picture.field(game.rules, shown, under, over) | handling


def _summary(tracker: dict[str, Any], panel: Panel, events: Sequence[Event]) -> str:
    round_ = "" if tracker["round"] is None else f", {tracker['rounds'][tracker['round']]}"
    now = f"{tracker['turn']}{round_}. {tracker['whose']}. {panel.title}."
    return " ".join([*(event.text for event in events[-_MOST_RECENT:]), now])


def play_view(table: TableInputs, game: Game, present: WargameRules) -> View:
    stage, throw, (first, last) = table.stage, table.throw, _shown(table, game)
    state = game.state if table.replay is None else game.before(table.replay)
    panel, tracker = _panel(table, game), _tracker(table, game, state)
    events = [event for entry in game.record.entries[first:last] for event in entry.events]
    if stage in _DECIDING:
        field = _deciding_field(game, table.selection)
    else:
        traces = picture.traces(game, first, last, fire=True)
        field = picture.field(game.rules, state, traces, picture.motion(game, first, last))
    # The guide speaks of what is on show, so it does not run ahead of a report.
    learning = game.at(table.seen) if stage in ("report", "watching") else game
    held = [step for _, step in holders(game.rules, state)]
    drafted = bool(table.selection.draft or (throw and not game.automatic))
    data = {
        "stage": stage,
        "at": moment(table),
        "tracker": tracker,
        "field": field,
        "guide": None
        if stage in ("replay", "dice")
        else guide.advice(learning, stage, table.selection),
        "panel": vars(replace(panel, hint=join(panel.hint))),
        "refusal": table.refusal and panels.barred(Step(*table.refusal)),
        "notice": table.notice,
        "other_rules": game.rules != present,
        "undo": stage != "replay" and (drafted or game.last_choice is not None),
        "drafted": drafted,
        "loud": any(event.rolls for event in events),
        "faces": [parts.die(n + 1, throw.sides) for n in range(throw.sides)] if throw else [],
        "dice": throw.count if throw else 0,
        "typed": throw.typed if throw else "",
        "log": news.log(game) if stage == "replay" else [],
        "step": last,
        "forces": cards.forces(game.rules, state),
        "held": parts.steps(held) if held else "",
        "seats": [{"name": name, "computer": name in game.computers} for name in game.players],
        "real_dice": game.real_dice,
        "sending": stage == "over"
        and sending.offer(game.id, tracker["turn"] + panel.title, game.record.edition),
    }
    return View(_summary(tracker, panel, events), data=data, finished=stage == "over")
