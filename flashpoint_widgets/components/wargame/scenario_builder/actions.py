"""The builder's buttons and drags. Every change to the draft can be undone."""

from collections.abc import Callable, Mapping
from functools import cache

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.model import Model
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.battle import SCENARIOS
from flashpoint_engine.wargame.battle.draft import Draft
from flashpoint_widgets.runtime.files import File

from .edits import EDITS, Arguments, Edit
from .inputs import EMPTY, MOST_UNDOS, Inputs

Action = Callable[[Inputs, Edition, Arguments], Inputs]


class _Start(Model):
    scenario: str | None = None


@cache
def shipped() -> dict[str, Draft]:
    return {name: Draft.named(name) for name in SCENARIOS}


def title(draft: Draft) -> str:
    return f"“{draft.name}”" if draft.name else "the unnamed draft"


def _changed(inputs: Inputs, draft: Draft, doing: str = "", **also: object) -> Inputs:
    earlier = inputs.earlier
    if draft == inputs.draft:
        doing = inputs.doing
    elif not doing or doing != inputs.doing:
        earlier = (*earlier, inputs.draft)[-MOST_UNDOS:]
    quiet = {"notice": "", "playing": ""}
    return inputs.but(draft=draft, earlier=earlier, doing=doing, **quiet | also)


def _editing(name: str, edit: Edit) -> Action:
    def action(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
        draft, doing = edit(inputs.draft, arguments), ""
        if name == "set" or name.startswith("move_"):
            doing = f"{name} {arguments.get('path', arguments.get('index'))}"
        return _changed(inputs, draft, doing)

    return action


def opened(inputs: Inputs, draft: Draft) -> Inputs:
    notice = f"Opened {title(draft)}." if draft != EMPTY else "Cleared the table."
    return _changed(inputs, draft, notice=notice)


def _start(inputs: Inputs, edition: Edition, arguments: Arguments) -> Inputs:
    name = _Start.read(arguments).scenario
    return opened(inputs, Draft.read(edition.outline(name).to_data()) if name else EMPTY)


def _upload(inputs: Inputs, edition: Edition, arguments: Arguments) -> Inputs:
    file = File.uploaded(arguments)
    with located(file.name):
        return opened(inputs, Draft.from_toml(file.content).opened_by(edition.roster))


def _undo(inputs: Inputs, _: Edition, __: Arguments) -> Inputs:
    if not inputs.earlier:
        raise InvalidInputError("there is nothing to undo")
    *earlier, last = inputs.earlier
    return Inputs.read({"draft": last, "earlier": earlier, "notice": "Undone."})


def _use_mine(inputs: Inputs, edition: Edition, _: Arguments) -> Inputs:
    draft, hidden = inputs.draft, inputs.draft.clashes(edition.roster)
    units = [unit for unit in draft.units if unit not in hidden]
    weapons = [weapon for weapon in draft.weapons if weapon not in hidden]
    return _changed(inputs, draft.but(units=units, weapons=weapons))


def as_toml(inputs: Inputs, edition: Edition) -> str:
    rules, roster = edition.rules.wargame, edition.roster
    if inputs.draft.review(rules, roster).faults:
        raise InvalidInputError("The scenario is not ready yet. What it needs is listed below.")
    return inputs.draft.finished(rules, roster).to_toml()


def _play(inputs: Inputs, edition: Edition, _: Arguments) -> Inputs:
    return inputs.but(playing=as_toml(inputs, edition), notice="")


ACTIONS: Mapping[str, Action] = {
    **{name: _editing(name, edit) for name, edit in EDITS.items()},
    "start": _start,
    "upload": _upload,
    "undo": _undo,
    "use_mine": _use_mine,
    "play": _play,
}
