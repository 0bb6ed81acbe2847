"""What the table's buttons, taps and drags do."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from flashpoint_engine.core.errors import IllegalActionError, InvalidInputError, located
from flashpoint_engine.core.files.reading import within_limit
from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.edition import Edition
from flashpoint_engine.simulation import with_units
from flashpoint_engine.wargame.battle import (
    Face,
    Move,
    Record,
    Scenario,
    Shoot,
    read_command,
    start,
)
from flashpoint_engine.wargame.battle.commands import MOST_WAYPOINTS
from flashpoint_engine.wargame.battle.scenario import Outline
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.sight.pieces import Coordinate, Facing
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.ids import new_id

from ..guide import lessons
from ..inputs import LONGEST_TYPED, Selection, TableInputs
from ..keeping import opened, seated, shelved
from . import drafting, flow
from .choosing import aim_of, can
from .game import Game

Arguments = Mapping[str, Any]
Act = Callable[[TableInputs, Edition, Arguments], TableInputs]
_MOVED_ON = "the battle has moved on, perhaps in another tab, so that was not done"
_ROUNDS = ("order", "deployment", "movement", "attack")


class _Asked(Model):
    """All that the browser may say about a tap, a drag or a choice."""

    at: str | None = Field(None, max_length=80)
    unit: str | None = Field(None, max_length=90)
    model: Whole | None = None
    x: Coordinate = 0
    y: Coordinate = 0
    facing: Facing = 0
    dragging: bool = False
    place: Whole = Field(0, ge=0)
    on: bool = False
    text: str | None = Field(None, max_length=LONGEST_TYPED)


def chosen(table: TableInputs, edition: Edition) -> str:
    return table.scenario if table.scenario in edition.outlines() else edition.usual_scenario


def offered(table: TableInputs, edition: Edition) -> Outline:
    if table.own and table.own_chosen:
        return table.own
    if table.guided:
        return Scenario.named(lessons.SCENARIO)
    return edition.outlines()[chosen(table, edition)]


def fielded(outline: Outline, edition: Edition) -> Scenario:
    """With the reader's units in place of the samples that they replace."""
    if isinstance(outline, Scenario) and edition.roster == SAMPLE_ROSTER:
        return outline
    return with_units(outline, edition.roster)


def choose_scenario(table: TableInputs, edition: Edition, arguments: Arguments) -> TableInputs:
    if arguments.get("text") == "own" and table.own:
        return table.having(own_chosen=True)
    edition.outline(str(arguments.get("text")))
    return table.having(own_chosen=False).but(scenario=arguments.get("text"))


def _offer(table: TableInputs, edition: Edition, name: str, content: bytes) -> TableInputs:
    with located(name):
        if edition.roster == SAMPLE_ROSTER:
            scenario = Scenario.from_toml(content)
        else:
            scenario = Outline.from_toml(content).fielded(edition.roster)
        start(edition.rules.wargame, scenario)
    notice = f"“{scenario.name}” is ready to play."
    return seated(table, None).having(own=scenario, own_chosen=True, guided=False, notice=notice)


def upload_scenario(table: TableInputs, edition: Edition, arguments: Arguments) -> TableInputs:
    file = File.uploaded(arguments)
    return _offer(table, edition, file.name, file.content)


def take_scenario(table: TableInputs, edition: Edition, arguments: Arguments) -> TableInputs:
    text = within_limit(str(arguments.get("text")).encode(errors="replace"))
    return _offer(table, edition, "the scenario", text)


def _new_game(table: TableInputs, edition: Edition) -> Game:
    scenario = fielded(offered(table, edition), edition)
    seats = zip(scenario.players, table.computers, strict=False)
    computers = frozenset(player.name for player, computer in seats if computer)
    record = Record.begin(edition.rules.wargame, scenario, edition.as_played)
    return Game(new_id(), record, computers, table.guided, table.real_dice)


def begin(table: TableInputs, edition: Edition, _: Arguments) -> TableInputs:
    return flow.advance(shelved(seated(table, _new_game(table, edition))))


def invitation(table: TableInputs, edition: Edition) -> TableInputs:
    """The open battle, or else the one on offer, before anything is played."""
    return table if table.game else seated(table, _new_game(table, edition))


def upload(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
    file = File.uploaded(arguments)
    with located(file.name):
        record = Record.from_json(file.content)
    first, *others = (player.name for player in record.state.scenario.players)
    notice, computers = f"Opened {file.name}.", record.computers
    if computers is None:
        notice += f" You play {first}; change that under “Players, dice and files”."
        computers = frozenset(others)
    return shelved(seated(table, Game(new_id(), record, computers))).having(notice=notice)


def resume(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
    for kept in table.shelf:
        if kept.id == arguments.get("text"):
            return shelved(opened(table, kept))
    raise InvalidInputError("that battle is no longer here")


def remove(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
    shelf = tuple(kept for kept in table.shelf if kept.id != arguments.get("text"))
    return seated(table, None).having(shelf=shelf)


def seat(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
    """Give a side to the computer or to a person, before a battle or during one."""
    asked = _Asked.read(arguments)
    if not (game := table.game):
        seats = (asked.on if n == asked.place else was for n, was in enumerate(table.computers))
        return table.having(computers=tuple(seats))
    names = frozenset(game.players[asked.place : asked.place + 1])
    computers = game.computers | names if asked.on else game.computers - names
    return shelved(seated(table, replace(game, computers=computers)))


def real_dice(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
    table = table.having(real_dice=(on := _Asked.read(arguments).on), throw=None)
    return shelved(table.having(game=replace(table.game, real_dice=on))) if table.game else table


def moment(table: TableInputs) -> str:
    """Sent back with whatever plays a command, so that it is never played on another table."""
    game, faces = table.playing, table.throw.faces if table.throw else ()
    return f"{game.id} {game.length} {table.stage} {len(faces)}"


def _when(work: Callable[[TableInputs, Arguments], TableInputs], *stages: str) -> Act:
    """An action in the open battle. A rule against it is shown beside the table, with its link."""

    def act(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
        rest = dict(arguments)
        if rest.pop("at", moment(table)) != moment(table) or (stages and table.stage not in stages):
            raise InvalidInputError(_MOVED_ON)
        try:
            return work(table, rest)
        except IllegalActionError as error:
            return table.selecting(dragging=False).having(refusal=(error.rule, error.reason))

    return act


def _deselected(table: TableInputs) -> TableInputs:
    """Going on to something else plays the draft."""
    return flow.commit(table, table.selection.draft) if table.selection.draft else table


def _selected(table: TableInputs, asked: _Asked) -> tuple[TableInputs, str]:
    """The table with the unit and model that were asked for picked up."""
    game, selection = table.playing, table.selection
    if not (name := asked.unit or selection.unit):
        raise InvalidInputError("pick a unit first")
    unit = game.state.unit(name)
    if unit.player != game.state.player:
        raise IllegalActionError("W2", f"That unit is {unit.player}'s.")
    if name != selection.unit:
        return _deselected(table).having(selection=Selection(unit=name)), name
    if selection.model is not None and asked.model not in (None, selection.model):
        if isinstance(selection.draft, Face):
            table = _deselected(table).having(selection=Selection(unit=name))
        table = table.selecting(model=unit.figure(asked.model or 0).id, via=())
    return table, name


def _pick(table: TableInputs, arguments: Arguments) -> TableInputs:
    """A tap on a unit: pick up one's own, and face or aim at an enemy."""
    asked, game, selection = _Asked.read(arguments), table.playing, table.selection
    unit = game.state.unit(asked.unit or "")
    if unit.player == game.state.player:
        return _selected(table, asked)[0].having()
    if not selection.unit or unit.place != "table":
        return table.having()
    if table.stage == "attack":
        if (aim := aim_of(game, selection)) and aim.target == unit.name:
            return table.selecting(mark=asked.model)
        return table.selecting(target=unit.name, attack=None, mark=None, cripple=None)
    if table.stage != "movement" and not can(game, selection.unit, "arrive"):
        return table.having()
    selection = selection.model_copy(update={"draft": drafting.draft_of(game, selection)})
    draft = drafting.turned(game, selection, selection.unit or "", unit.name)
    return table.selecting(draft=draft, facing=None, watch=unit.name)


def _steer(table: TableInputs, arguments: Arguments) -> TableInputs:
    asked = _Asked.read(arguments)
    table, unit = _selected(table, asked)
    try:
        point = asked.x, asked.y
        draft = drafting.steered(table.playing, table.selection, unit, point, quick=asked.dragging)
    except IllegalActionError as error:
        # The unit stays picked up, and so does what was played in picking it up.
        return table.selecting(dragging=False).having(refusal=(error.rule, error.reason))
    return table.selecting(draft=draft, dragging=asked.dragging)


def _turn(table: TableInputs, arguments: Arguments) -> TableInputs:
    asked = _Asked.read(arguments)
    table, unit = _selected(table, asked)
    game, facing = table.playing, asked.facing % 360
    selection = table.selecting(draft=drafting.draft_of(game, table.selection)).selection
    draft = drafting.turned(game, selection, unit, facing)
    return table.selecting(draft=draft, facing=facing, dragging=asked.dragging)


def _singly(table: TableInputs, arguments: Arguments) -> TableInputs:
    asked = _Asked.read(arguments)
    table, unit = _selected(table, asked)
    first = next((figure.id for figure in table.playing.state.unit(unit).figures), None)
    return table.selecting(model=first if asked.on else None, via=())


def _bend(table: TableInputs, _: Arguments) -> TableInputs:
    """The move goes on from where the draft now ends."""
    selection = table.selection
    if not isinstance(selection.draft, Move) or len(selection.via) >= MOST_WAYPOINTS - 1:
        raise InvalidInputError("a waypoint cannot be added here")
    unit = drafting.after(table.playing.state, selection.draft)
    point = unit.centre if selection.model is None else unit.figure(selection.model).point
    return table.selecting(via=(*selection.via, point))


def _confirm(table: TableInputs, _: Arguments) -> TableInputs:
    game, selection = table.playing, table.selection
    if draft := drafting.draft_of(game, selection):
        return flow.play(table, draft)
    if not (aim := aim_of(game, selection)) or not aim.chosen:
        raise InvalidInputError("there is nothing to confirm yet")
    command = aim.chosen.command
    if isinstance(command, Shoot) and selection.cripple:
        command = command.but(cripple=(selection.cripple,))
    return flow.play(table, command)


def _undo(table: TableInputs, _: Arguments) -> TableInputs:
    game = table.playing
    if table.throw and not game.automatic:
        return shelved(table.having(throw=None))
    if table.selection.draft:
        return table.having(selection=Selection(unit=table.selection.unit))
    if (step := game.last_choice) is None:
        raise InvalidInputError("there is nothing to undo")
    table = shelved(seated(table, game.at(step)))
    unit = getattr(game.record.entries[step].command, "unit", None)
    return table.selecting(unit=unit) if unit else table


def _replay(table: TableInputs, arguments: Arguments) -> TableInputs:
    asked = _Asked.read(arguments)
    return table.having(replay=min(asked.place, table.playing.length) if asked.on else None)


def _carry_on(table: TableInputs, _: Arguments) -> TableInputs:
    return flow.advance(table.having(seen=table.playing.length, reading=False))


ACTIONS: dict[str, Act] = {
    "choose_scenario": choose_scenario,
    "upload_scenario": upload_scenario,
    "take_scenario": take_scenario,
    "begin": begin,
    "upload": upload,
    "resume": resume,
    "remove": remove,
    "seat": seat,
    "real_dice": real_dice,
    "leave": lambda table, *_: seated(table, None),
    "pick": _when(_pick, *_ROUNDS),
    "steer": _when(_steer, *_ROUNDS),
    "turn": _when(_turn, *_ROUNDS),
    "singly": _when(_singly, "movement"),
    "bend": _when(_bend, "movement"),
    "attack": _when(lambda table, said: table.selecting(attack=_Asked.read(said).place), "attack"),
    "cripple": _when(lambda table, said: table.selecting(cripple=_Asked.read(said).text), "attack"),
    "confirm": _when(_confirm, *_ROUNDS),
    "play": _when(lambda table, said: flow.play(_deselected(table), read_command(said)), *_ROUNDS),
    "dice": _when(lambda table, said: flow.thrown(table, _Asked.read(said).text), "dice"),
    "typed": _when(lambda table, said: flow.typed(table, _Asked.read(said).text), "dice"),
    "carry_on": _when(_carry_on, "report"),
    "step": _when(lambda table, said: flow.advance(table, rush=_Asked.read(said).on), "watching"),
    "undo": _when(_undo),
    "replay": _when(_replay),
}


def settle(data: dict[str, Any], path: str, _: Edition) -> None:
    """The inputs are not rebuilt from their data, which would mean replaying the battle."""
    raise InvalidInputError("the battle table is changed only by its buttons")
