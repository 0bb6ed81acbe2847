"""A challenge in a room: the GM and each player pick in secret, on their own phones."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import Field

from flashpoint_engine.challenge import SIDES, Action, Bonus, Side
from flashpoint_engine.challenge.play import words as play_words
from flashpoint_engine.challenge.play.record import Play
from flashpoint_engine.core.chance.dice import ScriptedDice, SeededDice
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model, Whole, quote
from flashpoint_engine.edition import Edition
from flashpoint_engine.rules import Rules
from flashpoint_widgets.components.challenge.challenge_table import SPEC, keeping
from flashpoint_widgets.components.challenge.challenge_table.inputs import (
    CHANCE,
    SavedScene,
    TableInputs,
)
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.ids import new_id
from flashpoint_widgets.runtime.spec import Spec

from ..people import plain_name
from .base import GM, MOVED_ON, NOTHING_TO_UNDO, RoomGame, Seating, Undo
from .challenge_state import MOST_SKILLS, Challenge, Character, Pick, Player, Skill, side_of
from .challenge_view import view

Act = Callable[[Player, Edition, Mapping[str, Any]], Player]


class _Asked(Model):
    at: str = Field("", max_length=80)
    action: Action | None = None
    plan: str = Field("", max_length=16)
    face: Whole | None = None
    bonus: Bonus | None = None
    place: Whole = 0


def _move(work: Callable[[Player, _Asked], Challenge], step: str) -> Act:
    """An action at one step of the scene."""

    def act(player: Player, _: Edition, arguments: Mapping[str, Any]) -> Player:
        asked = _Asked.read(arguments)
        player.require(True, "")
        if (asked.at, player.step) != (player.moment, step):
            raise InvalidInputError(MOVED_ON)
        return player.changed(shared=work(player, asked))

    return act


def _revealed(game: Challenge, seating: Seating) -> Challenge:
    """C5: both picks at once, as soon as both are settled."""
    if not all(game.settled(side, seating) for side in SIDES):
        return game
    picks = [game.picks[side] for side in SIDES]
    play = game.play.reveal(*(pick.action for pick in picks))
    for side, pick in zip(SIDES, picks, strict=True):
        skill = game.skill(pick, seating)
        play = play.using(side, skill=skill.name, modifier=skill.modifier)
    return game.playing(play).but(roller=picks[0].roller)


def _pick(player: Player, asked: _Asked) -> Challenge:
    game = player.game
    if (former := game.picks.get(player.side)) and former.action == asked.action:
        return game
    pick = former.model_dump(include={"roller", "skill"}) if former else {"roller": player.seat}
    return game.picking(player.side, Pick.read({**pick, "action": asked.action}))


def _agree(player: Player, asked: _Asked) -> Challenge:
    pick = player.game.picks.get(player.side)
    if not pick or pick.id != asked.plan:
        raise InvalidInputError("the plan has just changed; look at it again")
    agreed = pick.but(agreed=sorted({*pick.agreed, player.seat or ""}))
    return _revealed(player.game.picking(player.side, agreed), player.seating)


def _roll(player: Player, asked: _Asked) -> Challenge:
    game, side = player.game, player.side
    player.require(player.acts_for(side), "the character whom the party chose")
    if side in game.faces:
        raise InvalidInputError("that die has already been rolled")
    if asked.face is not None and not player.seating.real_dice:
        raise InvalidInputError("the host has not allowed real dice")
    dice = SeededDice(CHANCE.getrandbits(128)) if asked.face is None else ScriptedDice([asked.face])
    (face,) = dice.roll(1, game.play.rules.check_die, f"the {side}'s check")
    faces: dict[Side, int] = {**game.faces, side: face}
    if len(faces) < len(SIDES):
        return game.but(faces=faces)
    return game.playing(game.play.roll(ScriptedDice(faces[each] for each in SIDES), CHANCE))


def _spend(player: Player, asked: _Asked) -> Challenge:
    play = player.game.play
    check = play.turns[-1].check
    player.require(check and check.winner and player.acts_for(check.winner), "the check's winner")
    if not asked.bonus:
        raise InvalidInputError("choose how to spend the critical")
    return player.game.playing(play.spend(asked.bonus))


def _again(player: Player, _: _Asked) -> Challenge:
    player.require(player.seat == GM, "the GM")
    game = player.game
    scene = game.scenes[0].but(id=new_id(), play=game.play.but(rounds=()))
    scenes = TableInputs(scenes=game.scenes).with_more(scene)
    return game.but(scenes=scenes, step=game.step + 1)


def _next(player: Player, _: Edition, __: Mapping[str, Any]) -> Player:
    """Each person reads a result for as long as they like."""
    return player.changed(seen=player.game.step + 1)


def _with_character(player: Player, character: Character) -> Challenge:
    game = player.game
    return game.but(cast=game.cast | {str(player.seat): character})


def _add_skill(player: Player, _: Edition, __: Mapping[str, Any]) -> Player:
    player.require(True, "")
    own = player.character
    if len(own.skills) >= MOST_SKILLS:
        raise InvalidInputError(f"a character has {MOST_SKILLS} skills at most")
    skill = Skill(name=f"Skill {len(own.skills) + 1}", modifier=player.game.usual(player.side))
    return player.changed(shared=_with_character(player, own.but(skills=(*own.skills, skill))))


def _remove_skill(player: Player, _: Edition, arguments: Mapping[str, Any]) -> Player:
    player.require(True, "")
    own, place = player.character, _Asked.read(arguments).place
    skills = [skill for n, skill in enumerate(own.skills) if n != place]
    return player.changed(shared=_with_character(player, own.but(skills=skills)))


def _set(player: Player, _: Edition, arguments: Mapping[str, Any]) -> Player:
    player.require(True, "")
    path, value = str(arguments.get("path")), arguments.get("value")
    game, own, side = player.game, player.character, player.side
    match path.split("."):
        case ["name"]:
            game = _with_character(player, own.but(name=plain_name(str(value))))
        case ["skills", place, "name" | "modifier" as part] if place in map(
            str, range(len(own.skills))
        ):
            skills = list(own.skills)
            skills[int(place)] = skills[int(place)].but(**{part: value})
            game = _with_character(player, own.but(skills=skills))
        case ["roller"] if (pick := game.picks.get(side)) and player.step == "pick":
            if not isinstance(value, str) or value not in game.rollers(pick, player.seating):
                raise InvalidInputError("that character or skill is no longer on offer")
            roller, skill = game.rollers(pick, player.seating)[value]
            game = game.picking(side, Pick(action=pick.action, roller=roller, skill=skill))
        case [check] if check in (f"{side}_skill", f"{side}_modifier"):
            player.require(player.acts_for(side), "the character whom the party chose")
            if player.step != "roll" or game.faces:
                raise InvalidInputError(
                    "a skill or modifier can change only before either die falls"
                )
            given: dict[str, Any] = {check.partition("_")[2]: value}
            game = game.with_play(game.play.using(side, **given))
        case _:
            raise InvalidInputError(f"{quote(path)} is not yours to set now")
    return player.changed(shared=game)


def _download(player: Player, edition: Edition) -> File:
    return keeping.download(TableInputs(scenes=player.game.scenes), edition)


class ChallengeGame(RoomGame[Challenge]):
    spec = Spec(
        id=SPEC.id,
        title=SPEC.title,
        game=SPEC.game,
        inputs=Player,
        view=view,
        actions={
            "next": _next,
            "pick": _move(_pick, "pick"),
            "agree": _move(_agree, "pick"),
            "roll": _move(_roll, "roll"),
            "spend": _move(_spend, "critical"),
            "again": _move(_again, "over"),
            "add_skill": _add_skill,
            "remove_skill": _remove_skill,
            "set": _set,
        },
        downloads={"scenes": _download},
    )

    def begin(self, inputs: TableInputs) -> tuple[Challenge, Seating]:
        if not (kept := inputs.kept):
            raise InvalidInputError("open a scene first")
        play: Play = kept.play
        if play.setup.against_computer:
            play = play.but(setup=play.setup.but(rival="passing"))
        return Challenge(scenes=(SavedScene(id=kept.id, play=play, ready=kept.ready),)), Seating()

    def dump(self, shared: Challenge) -> Any:
        return shared.model_dump(mode="json")

    def load(self, data: Any) -> Challenge:
        return Challenge.read(data)

    def title(self, shared: Challenge) -> str:
        return play_words.title(shared.play.setup)

    def rules(self, shared: Challenge, hosts: Rules) -> Rules:
        return hosts.but(challenge=shared.play.rules)

    def seats(self, shared: Challenge) -> dict[str, str]:
        players = {
            seat: shared.cast.get(seat, Character()).name or f"Character {number}"
            for number, seat in enumerate(shared.players, 1)
        }
        return {GM: "The GM", **players}

    def moment(self, shared: Challenge) -> str:
        return f"{shared.step} {len(shared.faces)}"

    def undo(self, shared: Challenge, seat: str, edition: Edition) -> Undo[Challenge]:
        if not (what := shared.undoable):
            raise InvalidInputError(NOTHING_TO_UNDO)
        after = shared.playing(shared.play if shared.faces else shared.play.undo())
        return Undo(f"the {what}", after, shared.players if seat == GM else (GM,))

    def reseated(self, shared: Challenge, before: Seating, after: Seating) -> Challenge:
        """A side picks again when one of its seats changes hands, so no newcomer sees its pick."""
        sides: set[Side] = {side_of(seat) for seat in before.names.keys() ^ after.names.keys()}
        return shared.but(picks={s: pick for s, pick in shared.picks.items() if s not in sides})


GAME = ChallengeGame()
