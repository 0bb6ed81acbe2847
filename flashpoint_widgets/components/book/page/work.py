"""“Your work”: any kind of stored work, named and joined without its widget on the page."""

from dataclasses import replace
from typing import Any

from flashpoint_engine.core.files.reading import parse_json
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.runtime import store
from flashpoint_widgets.runtime.messages import refusal_of

_SPECS = {
    "house": "editor",
    "units": "roster",
    "versions": "versions",
    "draft": "muster",
    "battles": "battle",
    "companion": "companion",
    "playtests": "playtests",
    "scenes": "scene",
    "characters": "sheet",
    "progress": "drill",
}
"""By key. A chapter imports them only when the reader asks for their work."""
_WHOLE = {
    "workbench.a": "The workbench's rules A",
    "workbench.units": "The workbench's units A",
    "workbench.questions": "The workbench's questions",
}
"""Values that are only ever replaced whole."""


def described(key: str, text: str) -> dict[str, Any]:
    """The names of the pieces under a key, and the chapter where they open."""
    if key not in _SPECS:
        return {"names": [_WHOLE[key]] if key in _WHOLE else []}
    spec = spec_of(_SPECS[key])
    assert spec.stored
    blank = spec.inputs.read({})
    inputs = spec.stored.load(parse_json(text), blank)
    names = [piece.name for piece in spec.stored.missing(inputs, blank)]
    return {"names": names, "chapter": None if key in ("house", "progress") else spec.home}


def joined(key: str, own: str | None, text: str, *, whole: bool = False) -> dict[str, Any]:
    """What holds `text` with `own`, or if `whole` in its place, and what to set aside first."""
    data = parse_json(text)
    if key not in _SPECS:
        if key not in _WHOLE:
            # The reader's place, or something of a newer book's.
            return {"text": own or text, "aside": []}
        aside = [{"key": key, "name": _WHOLE[key], "text": own}] if own not in (None, text) else []
        return {"text": text, "aside": aside}
    spec = spec_of(_SPECS[key])
    stored, blank = spec.stored, spec.inputs.read({})
    assert stored
    if whole:
        stored = replace(stored, merge=lambda _, theirs: theirs)
    opened = [store.Outcome(blank)]
    unreadable = own and refusal_of(
        lambda: opened.append(store.loaded(stored, parse_json(own), blank))
    )
    outcome = store.joined(stored, opened[-1].inputs, data)
    return {
        "text": store.as_text(stored, outcome.inputs),
        "aside": store.listed(stored, (*opened[-1].aside, *outcome.aside)),
        "unreadable": bool(unreadable),
    }
