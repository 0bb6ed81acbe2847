"""A battle in play: the tracker, the table, and the panel for its present stage."""

from dataclasses import replace
from math import dist
from typing import Any

from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import State, holders
from flashpoint_engine.wargame.turn import ROUNDS

from ..shared import parts
from ..shared.html import join, tag
from ..shared.spec import View
from . import cards, drafting, guide, lessons, news, panels, picture
from .actions import moment
from .attacking import attack
from .choosing import aim_of, can, targets_of
from .game import Game
from .inputs import TableInputs
from .panels import Panel, button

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


def _panel(table: TableInputs, game: Game) -> Panel:
    stage, state, (first, last) = table.stage, game.state, _shown(table, game)
    if stage in _DECIDING:
        panel = _DECIDING[stage](game, table.hand)
        if recent := news.told(game, first, last, full=False):
            panel.body.append(tag("div", recent, class_="fp-recent"))
        return panel
    if stage == "dice" and table.throw:
        throw = table.throw
        dice = f"{counted(throw.count, f'D{throw.sides}', f'D{throw.sides}')}"
        hint = throw.purpose[0].upper() + throw.purpose[1:]
        return Panel(f"Roll {dice}", hint, secondary=button("Roll for me", "dice"))
    if stage == "over" and state.result:
        body: list[object] = [parts.steps(state.result.steps)]
        again = button("Watch the replay", "replay", {"on": True, "place": 0})
        return Panel(news.verdict(state), "", body, button("New battle", "leave"), again)
    body = [news.told(game, first, last, full=True)]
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
        command = game.record.entries[_last_event(game, last)].command
        if table.stage == "replay" or game.automatic:
            turn, round_, player = command.turn, command.round, command.player
    over = state.result and table.stage != "report"
    whose = "Rolling for initiative" if round_ == "initiative" else _whose(game, player)
    return {
        "turn": f"Turn {turn} of {game.rules.turns}",
        "whose": "The battle is over" if over else whose,
        "side": None if over or round_ == "initiative" else news.side(state, player),
        "rounds": [name.title() for name in ROUNDS],
        "round": None if over else ROUNDS.index(round_),
    }


def _deciding_field(table: TableInputs, game: Game) -> dict[str, Any]:
    rules, state, hand, stage = game.rules, game.state, table.hand, table.stage
    draft, aim = drafting.draft_of(game, hand), aim_of(game, hand)
    shown = state.with_units([drafting.after(state, draft)]) if draft else state
    entries = game.record.entries
    began = next((n for n, e in enumerate(entries) if e.command.turn == state.turn), game.length)
    under, extra = list(picture.traces(game, began, game.length, fire=False)), dict[str, Any]()
    if hand.unit and (unit := shown.unit(hand.unit)).place == "table":
        steering = stage == "movement" or draft is not None
        if steering:
            under += picture.moving(game, hand, state.unit(hand.unit))
        if (steering or stage == "attack") and (draft or not can(game, hand.unit, "move")):
            under.append(picture.lanes(rules, state, unit))
        held = None if hand.model is None else unit.figure(hand.model)
        goal = (
            lessons.goal(game.lesson, state, state.unit(hand.unit)) if stage == "movement" else None
        )
        origin = state.unit(hand.unit) if stage == "movement" else unit
        extra = {
            "chosen": hand.unit,
            "model": hand.model,
            "steering": steering and (stage != "movement" or can(game, hand.unit, "move")),
            "turning": steering and (draft is not None or not can(game, hand.unit, "move")),
            "centre": held.point if held else unit.centre,
            "facing": (held or unit.figures[0]).at.facing,
            "goal": goal
            if goal and can(game, hand.unit, "move") and dist(goal, unit.centre) > 0.5
            else None,
            "targets": targets_of(game, hand.unit) if stage == "attack" else [],
            "aimed": aim and aim.target,
            "focus": picture.box_round(
                origin.shapes + (state.unit(aim.target).shapes if aim else []), 3 if aim else 6
            ),
        }
    over = picture.aiming(game, aim) if aim else None
    movers = [
        u.name
        for u in shown.force(state.player)
        if stage == "movement" or u.name == extra.get("chosen") and draft
    ]
    return picture.field(rules, shown, under, over) | extra | {"live": True, "movers": movers}


def _field(table: TableInputs, game: Game, state: State) -> dict[str, Any]:
    if table.stage in _DECIDING:
        return _deciding_field(table, game)
    first, last = _shown(table, game)
    return picture.field(game.rules, state, picture.traces(game, first, last, fire=True))


def play_view(table: TableInputs, game: Game, present: WargameRules) -> View:
    stage = table.stage
    state = game.state if table.replay is None else game.before(table.replay)
    panel, tracker = _panel(table, game), _tracker(table, game, state)
    first, last = _shown(table, game)
    told = stage in ("report", "watching", "replay")
    events = [e.text for entry in game.record.entries[first:last] for e in entry.events if told]
    dated = (
        tracker["turn"]
        if tracker["round"] is None
        else f"{tracker['turn']}, {tracker['rounds'][tracker['round']]}"
    )
    summary = " ".join([f"{dated}. {tracker['whose']}. {panel.title}.", *events[-_MOST_RECENT:]])
    # The guide speaks of what is on show, so it does not run ahead of a report.
    learning = game.at(table.seen) if stage in ("report", "watching") else game
    held = [step for _, step in holders(game.rules, state)]
    data = {
        "stage": stage,
        "at": moment(table),
        "name": state.scenario.name,
        "tracker": tracker,
        "field": _field(table, game, state),
        "guide": None if stage in ("replay", "dice") else guide.advice(learning, stage),
        "panel": vars(replace(panel, hint=join(panel.hint))),
        "refusal": table.refusal and panels.barred(Step(*table.refusal)),
        "notice": table.notice,
        "other_rules": game.rules != present,
        "undo": stage != "replay"
        and (
            game.last_choice is not None
            or bool(table.hand.draft or (table.throw and not game.automatic))
        ),
        "drafted": table.hand.draft is not None,
        "loud": told
        and any(e.rolls for entry in game.record.entries[first:last] for e in entry.events),
        "throw": table.throw
        and {
            "count": table.throw.count,
            "sides": table.throw.sides,
            "faces": [
                parts.die(face, table.throw.sides) for face in range(1, table.throw.sides + 1)
            ],
        },
        "log": news.log(game) if stage == "replay" else [],
        "step": last,
        "forces": cards.forces(game.rules, state),
        "held": parts.steps(held) if held else "",
        "seats": [{"name": name, "computer": name in game.computers} for name in game.players],
        "real_dice": game.real_dice,
    }
    return View(summary, data=data)
