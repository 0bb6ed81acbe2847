"""The Mishaps party in a room: the GM calls for tasks, and each player pays their own Grit."""

from collections.abc import Callable, Mapping
from typing import Any

from flashpoint_engine.core.errors import IllegalActionError, InvalidInputError
from flashpoint_engine.core.model import quote
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps.contest import OTHER, SIDES
from flashpoint_widgets.components.mishaps.character_sheet import SPEC, keeping
from flashpoint_widgets.components.mishaps.character_sheet.actions import ACTIONS, ButtonPress
from flashpoint_widgets.components.mishaps.character_sheet.inputs import Inputs
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.session import Session
from flashpoint_widgets.runtime.spec import Spec

from .base import GM, MOVED_ON, NOTHING_TO_UNDO, RoomGame, Seating, Undo
from .party_state import Call, Player, Table
from .party_view import view

Arguments = Mapping[str, Any]
Act = Callable[[Player, Edition, Arguments], Player]
Work = Callable[[Player, Edition, Arguments], Table]
_SETTABLE = ("tab", "task", "task_name", "duel")


def _playing(work: Work, *, gm: bool = False, timely: bool = True) -> Act:
    """`timely` is for what would mean something else after the next step of play."""

    def act(player: Player, edition: Edition, arguments: Arguments) -> Player:
        rest = dict(arguments)
        player.require(not gm or player.seat == GM, "the GM")
        if rest.pop("at", None) != player.table.step and timely:
            raise InvalidInputError(MOVED_ON)
        return player.changed(shared=work(player, edition, rest))

    return act


def _on_sheet(name: str, *, step: int = 0) -> Work:
    """One of the character sheet's own actions."""

    def work(player: Player, edition: Edition, arguments: Arguments) -> Table:
        table = player.table
        return table.but(
            sheet=ACTIONS[name](table.sheet, edition, arguments), step=table.step + step
        )

    return work


def _set(player: Player, edition: Edition, arguments: Arguments) -> Table:
    path = str(arguments.get("path"))
    if path.partition(".")[0] not in _SETTABLE:
        raise InvalidInputError(f"{quote(path)} cannot be set in a room")
    sheet = Session(SPEC, dict(player.table.sheet), edition=edition, show=("check", "contest"))
    sheet.set({path: arguments.get("value")})
    return player.table.but(sheet=sheet.state.inputs)


def _call(player: Player, _: Edition, __: Arguments) -> Table:
    table, sheet = player.table, player.table.sheet
    if table.in_contest:
        raise InvalidInputError("finish the Contest first")
    call = Call(name=sheet.task_name.strip(), task=sheet.task)
    return table.but(call=call, news="", step=table.step + 1)


def _end_call(player: Player, _: Edition, __: Arguments) -> Table:
    table = player.table
    return table.but(call=None, sheet=table.sheet.but(task_name="", notice=""), step=table.step + 1)


def _attempt(player: Player, edition: Edition, arguments: Arguments) -> Table:
    table, member, grit = player.table, player.member, ButtonPress.read(arguments).grit
    if not (table.call and member):
        raise InvalidInputError("there is no task for you to attempt")
    if member.key in table.call.paid:
        raise IllegalActionError("M8", "Grit is paid only once for an attempt")
    sheet = ACTIONS["spend"](table.sheet, edition, {"key": member.key, "grit": grit})
    return table.but(sheet=sheet, call=table.call.but(paid={**table.call.paid, member.key: grit}))


def _start_contest(player: Player, edition: Edition, arguments: Arguments) -> Table:
    return _on_sheet("start_contest", step=1)(player, edition, arguments).but(call=None, news="")


def _bid(player: Player, edition: Edition, arguments: Arguments) -> Table:
    table = player.table
    turn = table.sheet.raising(edition.rules.mishaps).turn if table.in_contest else None
    player.require(
        turn and table.seat_of(turn, player.seating) == player.seat, "the side whose turn it is"
    )
    return _on_sheet("bid", step=1)(player, edition, arguments)


def _pay_up(player: Player, edition: Edition, arguments: Arguments) -> Table:
    if not player.table.in_contest:
        raise InvalidInputError(MOVED_ON)
    ending = player.table.standing(edition.rules.mishaps)
    table = _on_sheet("pay_up", step=1)(player, edition, arguments)
    return table.but(
        news=f"{ending} {table.sheet.notice}".strip(), sheet=table.sheet.but(notice="")
    )


def _back(player: Player, edition: Edition, arguments: Arguments) -> Table:
    if player.table.sheet.duel.bids:
        raise InvalidInputError("the Contest has begun, so the other side must agree to an undo")
    return _on_sheet("unbid", step=1)(player, edition, arguments)


def _refill_all(player: Player, edition: Edition, arguments: Arguments) -> Table:
    if player.table.call or player.table.in_contest:
        raise InvalidInputError("finish the task or the Contest first")
    table = _on_sheet("refill_all", step=1)(player, edition, arguments)
    return table.but(news="The party's Grit is full again.", sheet=table.sheet.but(notice=""))


def _download(player: Player, edition: Edition) -> File:
    """The GM's file has everything, and a player's their own character."""
    player.require(True, "")
    sheet = player.table.sheet
    if member := player.member:
        sheet = Inputs(party=sheet.party.but(members=(member,)))
    return keeping.download(sheet, edition)


class PartyGame(RoomGame[Table]):
    spec = Spec(
        id=SPEC.id,
        title=SPEC.title,
        game=SPEC.game,
        inputs=Player,
        view=view,
        actions={
            "attempt": _playing(_attempt),
            "bid": _playing(_bid),
            "call": _playing(_call, gm=True),
            "end_call": _playing(_end_call, gm=True),
            "start_contest": _playing(_start_contest, gm=True),
            "back": _playing(_back, gm=True),
            "pay_up": _playing(_pay_up, gm=True),
            "refill_all": _playing(_refill_all, gm=True),
            "set": _playing(_set, gm=True, timely=False),
            **{
                name: _playing(_on_sheet(name), gm=True, timely=False)
                for name in ("keep_task", "use_task", "remove_task")
            },
        },
        downloads={"characters": _download},
    )
    has_dice = False

    def begin(self, inputs: Inputs) -> tuple[Table, Seating]:
        if all(member.monster for member in inputs.party.members):
            raise InvalidInputError("the party needs a player character first")
        return Table(sheet=inputs.but(tab="check", paid=(), notice="")), Seating()

    def dump(self, shared: Table) -> Any:
        rest = shared.model_dump(mode="json", exclude={"sheet"})
        return {**rest, "sheet": keeping.dump(shared.sheet), "task_name": shared.sheet.task_name}

    def load(self, data: Any) -> Table:
        rest = dict(data)
        sheet = keeping.load(rest.pop("sheet"), Inputs(task_name=rest.pop("task_name")))
        return Table.read({**rest, "sheet": sheet})

    def title(self, shared: Table) -> str:
        return "The party"

    def seats(self, shared: Table) -> dict[str, str]:
        return {GM: "The GM", **{str(one.key): one.character.name for one in shared.players}}

    def moment(self, shared: Table) -> str:
        return str(shared.step)

    def undo(self, shared: Table, seat: str, edition: Edition) -> Undo[Table]:
        sheet, call = shared.sheet, shared.call
        if bids := sheet.duel.bids:
            side = SIDES[(len(bids) - 1) % len(SIDES)]
            owner, other = (shared.owner(each) for each in (side, OTHER[side]))
            if seat in (owner, GM):
                after = shared.but(sheet=ACTIONS["unbid"](sheet, edition, {}), step=shared.step + 1)
                others = tuple(each for each in (owner, other) if each != seat)
                return Undo(f"the last turn of {shared.names[side]}", after, others)
        elif call and seat != GM and (key := int(seat)) in call.paid:
            if call.paid[key]:
                sheet = ACTIONS["undo_grit"](sheet, edition, {"key": key})
            paid = {other: grit for other, grit in call.paid.items() if other != key}
            what = f"the attempt by {sheet.party.find(key).character.name}"
            return Undo(what, shared.but(sheet=sheet, call=call.but(paid=paid)), (GM,))
        raise InvalidInputError(NOTHING_TO_UNDO)


GAME = PartyGame()
