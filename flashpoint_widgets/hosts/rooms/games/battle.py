"""A battle in a room: the battle table, at which a visitor acts only on their own side's move."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.edition import Edition
from flashpoint_engine.rules import Rules
from flashpoint_engine.wargame.turn import ROUNDS
from flashpoint_widgets.components.wargame.battle_table import SPEC, keeping
from flashpoint_widgets.components.wargame.battle_table.inputs import (
    PendingRoll,
    SavedBattle,
    Selection,
    TableInputs,
)
from flashpoint_widgets.components.wargame.battle_table.panels import news
from flashpoint_widgets.components.wargame.battle_table.panels.play_view import play_view
from flashpoint_widgets.components.wargame.battle_table.playing import actions, flow
from flashpoint_widgets.components.wargame.battle_table.playing.choosing import first_selection
from flashpoint_widgets.components.wargame.battle_table.playing.game import Game, dramatic
from flashpoint_widgets.runtime.ids import new_id
from flashpoint_widgets.runtime.spec import Show, Spec, View

from .base import MOVED_ON, NOTHING_TO_UNDO, RoomGame, Seating, Undo, Visitor

_HANDLING = ("pick", "steer", "turn", "singly", "bend", "attack", "cripple", "typed", "undo")
_COMMANDS = ("confirm", "play", "dice")
_PAUSE, _PAUSE_AFTER_DICE = 0.65, 1.7
"""Seconds for which each of the computer's commands stays on show."""
_MOST_TOLD = 200


@dataclass(frozen=True, eq=False)
class Battle:
    game: Game
    throw: PendingRoll | None = None

    @property
    def table(self) -> TableInputs:
        return TableInputs(game=self.game, throw=self.throw, seen=self.game.length)

    @property
    def mover(self) -> str | None:
        """The person whom the battle waits for."""
        if self.throw:
            return self.throw.player
        return None if self.game.automatic or self.game.state.result else self.game.state.player

    def last_choice(self, seat: str | None) -> int | None:
        entries = self.game.record.entries
        own = (n for n in reversed(range(len(entries))) if entries[n].command.player == seat)
        return next((step for step in own if self.game.chosen(step)), None)


class Player(TableInputs, Visitor):
    @property
    def moving(self) -> bool:
        return self.seat is not None and self.shared.mover == self.seat

    @property
    def stage(self) -> str:
        stage = super().stage
        return stage if self.moving or stage in ("replay", "report", "over") else "waiting"


def _acting(name: str) -> actions.Act:
    def act(player: Any, edition: Edition, arguments: Mapping[str, Any]) -> TableInputs:
        player.require(player.moving, "the side with the move")
        if name in _COMMANDS and arguments.get("at") != actions.moment(player):
            raise InvalidInputError(MOVED_ON)
        after = actions.ACTIONS[name](player, edition, arguments)
        if after.game is player.game and after.throw == player.throw:
            return after
        return after.model_copy(update={"shared": Battle(after.playing, after.throw)})

    return act


def _carry_on(player: Any, _: Edition, __: Mapping[str, Any]) -> Any:
    return player.having(seen=player.playing.length, reading=False)


def _replay(player: Any, edition: Edition, arguments: Mapping[str, Any]) -> Any:
    """Looking back does not depend on where the others have got to."""
    rest = {key: value for key, value in arguments.items() if key != "at"}
    return actions.ACTIONS["replay"](player, edition, rest)


def _waiting(player: Player) -> dict[str, Any]:
    game, mover = player.playing, player.shared.mover
    name, hint = player.seating.names.get(mover), ""
    if mover is None and GAME.pause(player.shared, player.seating) is None:
        title = "Waiting for every seat to be taken"
    elif mover is None:
        title = "The computer is playing" if game.state.player in game.computers else "Playing on"
    else:
        title = f"Waiting for {name or mover}{' to roll' * bool(player.throw)}"
        hint = "" if name else "Nobody has that seat yet."
    eventful = (n for n in reversed(range(game.length)) if game.record.entries[n].events)
    latest = news.told(game, next(eventful, 0), game.length)
    return {"title": title, "hint": hint, "body": [latest], "primary": None, "secondary": None}


def view(player: Player, edition: Edition, _: Show) -> View:
    game, stage = player.playing, player.stage
    # While waiting, the board and the panel keep to the latest command.
    shown = player.changed(seen=max(0, game.length - 1)) if stage == "waiting" else player
    drawn = play_view(shown if player.moving else shown.changed(throw=None), game, game.rules)
    data, summary = dict(drawn.data), drawn.summary
    if stage == "waiting":
        data["panel"] = _waiting(player)
        summary = f"{data['tracker']['turn']}. {data['panel']['title']}."
    elif stage == "report":
        told = news.told(game, max(player.seen, game.length - _MOST_TOLD), game.length)
        data["panel"] = {**data["panel"], "body": [told]}
    elif stage == "over":
        panel = data["panel"]
        data["panel"] = {**panel, "primary": panel["secondary"], "secondary": None}
    if player.moving and stage in (*ROUNDS, "dice", "report"):
        whose = f"Your {'roll' if stage == 'dice' else 'move'}, {player.seat}"
        data["tracker"] = {**data["tracker"], "whose": whose}
    elif not player.moving and stage != "replay" and (mover := player.shared.mover):
        whose = f"{mover}'s {'roll' if player.throw else 'move'}"
        data["tracker"] = {**data["tracker"], "whose": whose, "side": news.side(game.state, mover)}
    drafted = GAME.cancels(player)
    undo = stage != "replay" and (drafted or player.shared.last_choice(player.seat) is not None)
    data |= {"at": actions.moment(player), "drafted": drafted, "undo": undo, "yours": player.moving}
    return replace(drawn, summary=summary, data=data, finished=False)


class BattleGame(RoomGame[Battle]):
    spec = Spec[Any](
        id=SPEC.id,
        title=SPEC.title,
        game=SPEC.game,
        inputs=Player,
        view=view,
        actions={name: _acting(name) for name in (*_HANDLING, *_COMMANDS)}
        | {"carry_on": _carry_on, "replay": _replay},
        downloads=SPEC.downloads,
    )
    has_computer = True

    def begin(self, inputs: TableInputs) -> tuple[Battle, Seating]:
        """Someone who played the computer alone offers a friend the first of its sides."""
        game = inputs.playing
        computers = [name for name in game.players if name in game.computers]
        computers = computers[max(0, 2 - len(game.people)) :]
        game = Game(game.id, game.record, frozenset(computers))
        return Battle(game), Seating(computers=tuple(computers))

    def dump(self, shared: Battle) -> Any:
        return keeping.dump(keeping.shelved(shared.table))

    def load(self, data: Any) -> Battle:
        (saved,) = keeping.FORMAT.opened(data)["battles"]
        table = keeping.opened(TableInputs(), SavedBattle.read(saved))
        return Battle(table.playing, table.throw)

    def title(self, shared: Battle) -> str:
        return shared.game.state.scenario.name

    def rules(self, shared: Battle, hosts: Rules) -> Rules:
        return hosts.but(wargame=shared.game.rules)

    def seats(self, shared: Battle) -> dict[str, str]:
        return {name: name for name in shared.game.players}

    def moment(self, shared: Battle) -> str:
        return actions.moment(shared.table)

    def undo(self, shared: Battle, seat: str, edition: Edition) -> Undo[Battle]:
        game, throw = shared.game, shared.throw
        others = tuple(name for name in game.players if name != seat)
        step = shared.last_choice(seat)
        if throw and throw.command.player == seat and not game.automatic:
            step, command = game.length, throw.command
        elif step is not None:
            command = game.record.entries[step].command
        else:
            raise InvalidInputError(NOTHING_TO_UNDO)
        what = f"{seat}'s last choice in the {command.round.title()} round of turn {command.turn}"
        if any(entry.events for entry in game.record.entries[step + 1 :]):
            what += ", and all that followed"
        # Under another id, so that no command meant for the battle as it was is played in this.
        return Undo(what, Battle(replace(game.at(step), id=new_id())), others)

    def cancels(self, visitor: Player) -> bool:
        throw = visitor.throw
        unrolled = throw and not throw.faces and throw.command.player == visitor.seat
        own = (unrolled and not visitor.playing.automatic) if throw else visitor.selection.draft
        return visitor.moving and bool(own)

    def following(self, visitor: Player, *, arriving: bool) -> Player:
        game, throw = visitor.shared.game, visitor.shared.throw
        if visitor.game is game and visitor.throw == throw:
            return visitor
        undone = not arriving and visitor.playing.id != game.id
        seen = game.length if undone or not visitor.seat else min(visitor.seen, game.length)
        unseen = game.record.entries[seen:]
        if arriving:
            reading = dramatic(unseen) or any(
                entry.events
                and entry.command.player != visitor.seat
                and entry.command.round != "initiative"
                for entry in unseen
            )
        else:
            reading = bool(unseen) and (visitor.reading or (visitor.moving and dramatic(unseen)))
        return visitor.having(
            game=game,
            throw=throw,
            seen=seen,
            reading=reading,
            selection=first_selection(game) if visitor.moving else Selection(),
            replay=None if undone or arriving else visitor.replay,
        )

    def reseated(self, shared: Battle, before: Seating, after: Seating) -> Battle:
        if (before.computers, before.real_dice) == (after.computers, after.real_dice):
            return shared
        game = replace(shared.game, computers=frozenset(after.computers), real_dice=after.real_dice)
        table = Battle(game, shared.throw).table
        # Faces that are already on the table stand, and the server rolls the rest.
        while table.throw and (table.throw.player in game.computers or not game.real_dice):
            rolling = table.having(game=replace(table.playing, real_dice=True))
            table = flow.thrown(rolling, None)
        return Battle(replace(table.playing, real_dice=after.real_dice), table.throw)

    def pause(self, shared: Battle, seating: Seating) -> float | None:
        game = shared.game
        if shared.throw or not game.automatic:
            return None
        if not game.length:
            return 0 if all(name in seating.names for name in game.people) else None
        return _PAUSE_AFTER_DICE if dramatic(game.record.entries[-1:]) else _PAUSE

    def play_on(self, shared: Battle) -> Battle:
        table = flow.advance(shared.table)
        return Battle(table.playing, table.throw)


GAME = BattleGame()
