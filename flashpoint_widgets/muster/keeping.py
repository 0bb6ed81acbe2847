"""The draft in the browser's storage, and the finished scenario as a file."""

import re
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.formats import Format

from ..shared.edition import Edition
from ..shared.files import File
from ..shared.spec import Show
from .inputs import Inputs, Work

FORMAT = Format("draft", 1)


def dump(inputs: Inputs) -> dict[str, Any]:
    work = Work(draft=inputs.draft, replaced=inputs.replaced)
    return FORMAT.labelled(work.model_dump(mode="json", exclude_unset=True, exclude_none=True))


def load(data: object, _present: Inputs) -> Inputs:
    return Inputs.read(dict(Work.read(FORMAT.opened(data))))


def on_show(inputs: Inputs, _show: Show) -> Inputs:
    return Inputs(draft=inputs.draft)


def as_toml(inputs: Inputs, edition: Edition) -> str:
    rules, roster = edition.rules.wargame, edition.roster
    if inputs.draft.review(rules, roster).faults:
        raise InvalidInputError("The scenario is not ready yet. What it needs is listed below.")
    return inputs.draft.finished(rules, roster).to_toml()


def download(inputs: Inputs, edition: Edition) -> File:
    stem = "-".join(re.findall(r"\w+", inputs.draft.name.lower())) or "scenario"
    return File(f"{stem}.toml", as_toml(inputs, edition).encode())
