"""What the table's buttons and fields do."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from flashpoint_engine.challenge import SIDES, Action, Bonus, best_play
from flashpoint_engine.challenge.play.ready import ready_scenes
from flashpoint_engine.challenge.play.record import Play, Setup
from flashpoint_engine.core.chance.dice import ScriptedDice, SeededDice
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model, Whole, quote
from flashpoint_engine.edition import Edition
from flashpoint_widgets.runtime.ids import new_id

from .inputs import CHANCE, SavedScene, Step, TableInputs

Arguments = Mapping[str, Any]
Act = Callable[[TableInputs, Edition, Arguments], TableInputs]
_MOVED_ON = "the scene has moved on, perhaps in another tab, so that was not done"
_OF_A_CHECK = {f"{side}_{part}": (side, part) for side in SIDES for part in ("skill", "modifier")}


class _Going(Model):
    screen: Literal["home", "setup", "tuner"]


class _Pick(Model):
    action: Action


class _Faces(Model):
    party: Whole
    opposition: Whole


class _Choice(Model):
    bonus: Bonus


def go(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
    return table.afresh(screen=_Going.read(arguments).screen)


def _begin(table: TableInputs, edition: Edition, setup: Setup, ready: str = "") -> TableInputs:
    play = Play.read({"rules": edition.rules.challenge, "setup": setup})
    if setup.rival == "best":
        best_play(play.rules, play.scene)  # Refuses at once a scene that is too large to solve.
    kept = SavedScene(id=new_id(), play=play, ready=ready, reading=bool(ready))
    return table.afresh(scenes=table.with_more(kept), screen="scene", open=kept.id)


def start(table: TableInputs, edition: Edition, _: Arguments) -> TableInputs:
    blank = table.draft.but(name="", party_goal="", opposition_goal="")
    return _begin(table, edition, table.draft).but(draft=blank)


def invitation(table: TableInputs, edition: Edition) -> TableInputs:
    """The open scene, or else the one in the form, with a person as the opposition."""
    if table.kept:
        return table
    return _begin(table.but(scenes=()), edition, table.draft.but(rival="passing"))


def start_ready(table: TableInputs, edition: Edition, arguments: Arguments) -> TableInputs:
    key = str(arguments.get("key"))
    if key not in ready_scenes():
        raise InvalidInputError(f"no ready scene is called {quote(key)}")
    ready = ready_scenes()[key]
    return _begin(table.but(coach=table.coach or ready.lesson), edition, ready.setup, key)


def tune(table: TableInputs, _: Edition, __: Arguments) -> TableInputs:
    return table.but(tuned=True)


def suggested(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
    """Fill in the form from one of the tuner's suggestions."""
    return table.afresh(screen="setup", draft=Setup.read({**dict(table.draft), **arguments}))


def _named(table: TableInputs, arguments: Arguments) -> SavedScene:
    for kept in table.scenes:
        if kept.id == arguments.get("id"):
            return kept
    raise InvalidInputError("that scene is no longer here")


def resume(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
    return table.afresh(screen="scene", open=_named(table, arguments).id)


def remove(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
    gone = _named(table, arguments)
    return table.afresh(scenes=tuple(kept for kept in table.scenes if kept != gone))


def _move(work: Callable[[TableInputs, SavedScene, Arguments], TableInputs], *steps: Step) -> Act:
    """An action in the open scene, at one of `steps` if any are given."""

    def act(table: TableInputs, _: Edition, arguments: Arguments) -> TableInputs:
        rest = dict(arguments)
        stale = rest.pop("at", None) != table.moment
        if table.kept is None or stale or (steps and table.step not in steps):
            raise InvalidInputError(_MOVED_ON)
        return work(table, table.kept, rest)

    return act


def _pick(table: TableInputs, kept: SavedScene, arguments: Arguments) -> TableInputs:
    action = _Pick.read(arguments).action
    if table.secret is None:
        if kept.play.setup.against_computer:
            raise InvalidInputError("the computer has not picked yet; open the scene again")
        return table.but(secret=action)
    picks = (action, table.secret) if kept.play.setup.against_computer else (table.secret, action)
    play = kept.play.reveal(*picks)
    if kept.story:
        for side, pick in zip(SIDES, picks, strict=True):
            play = play.using(side, skill=getattr(kept.story, side)[pick].skill)
    return table.playing(play)


def _roll(table: TableInputs, kept: SavedScene, _: Arguments) -> TableInputs:
    return table.playing(kept.play.roll(SeededDice(CHANCE.getrandbits(128)), CHANCE), reading=True)


def _enter(table: TableInputs, kept: SavedScene, arguments: Arguments) -> TableInputs:
    faces = _Faces.read(arguments)
    dice = ScriptedDice((faces.party, faces.opposition))
    return table.playing(kept.play.roll(dice, CHANCE), reading=True)


def _spend(table: TableInputs, kept: SavedScene, arguments: Arguments) -> TableInputs:
    return table.playing(kept.play.spend(_Choice.read(arguments).bonus), reading=True)


def _undo(table: TableInputs, kept: SavedScene, _: Arguments) -> TableInputs:
    return table.afresh() if table.step in ("pass", "second") else table.playing(kept.play.undo())


def _again(table: TableInputs, edition: Edition, _: Arguments) -> TableInputs:
    if table.kept is None:
        raise InvalidInputError(_MOVED_ON)
    return _begin(table, edition, table.kept.play.setup, table.kept.ready)


ACTIONS: dict[str, Act] = {
    "go": go,
    "start": start,
    "start_ready": start_ready,
    "tune": tune,
    "suggested": suggested,
    "resume": resume,
    "remove": remove,
    "again": _again,
    "next": _move(lambda table, kept, _: table.playing(kept.play), "opening", "result"),
    "pick": _move(_pick, "pick", "second"),
    "hand_over": _move(lambda table, *_: table.but(handed_over=True), "pass"),
    "roll": _move(_roll, "roll"),
    "enter": _move(_enter, "roll"),
    "spend": _move(_spend, "critical"),
    "undo": _move(_undo),
}


def settle(data: dict[str, Any], path: str, _: Edition) -> None:
    """Only the forms can be set. Scenes and secret picks change through actions alone."""
    field = path.partition(".")[0]
    if path == "rival" or path in _OF_A_CHECK:
        value = data.pop(path)
        data.update(_set_in_scene(TableInputs.read(data), path, value).model_dump(mode="json"))
    elif field == "aim":
        data["tuned"] = False
    elif field not in ("coach", "real_dice", "draft"):
        raise InvalidInputError(f"{quote(path)} cannot be set")
    data["arrived"] = True


def _set_in_scene(table: TableInputs, path: str, value: Any) -> TableInputs:
    if table.kept is None or table.step != ("opening" if path == "rival" else "roll"):
        raise InvalidInputError(_MOVED_ON)
    play = table.kept.play
    if path == "rival":
        return table.playing(play.but(setup=play.setup.but(rival=value)), reading=True)
    side, part = _OF_A_CHECK[path]
    return table.playing(play.using(side, **{part: value}))
