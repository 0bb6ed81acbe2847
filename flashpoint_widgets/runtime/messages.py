"""The guard on all that comes from a browser."""

import json
import logging
from collections.abc import Callable, Iterator
from typing import Any

from flashpoint_engine.core.errors import FlashpointError, InvalidInputError
from flashpoint_engine.core.files.reading import LARGEST_FILE
from flashpoint_engine.core.model import Model, Shown, on_screen

LARGEST_MESSAGE = 2 * LARGEST_FILE
"""Characters of JSON: room for the largest upload in base 64."""
_log = logging.getLogger(__name__)


def checked(message: object) -> dict[str, Any]:
    if not isinstance(message, dict):
        raise InvalidInputError("the message is not a table")
    if len(json.dumps(message)) > LARGEST_MESSAGE:
        raise InvalidInputError("the message is too large")
    return message


def ack_of(message: object) -> str | None:
    """What tells the browser that this message has been answered."""
    return str(message.get("id"))[:40] if isinstance(message, dict) else None


def refusal_of(
    work: Callable[[], object], form: type[Model] = Model, view: object = None
) -> str | None:
    """Do the work. If it fails, say why in words that are safe to show a visitor.

    A field of `form` that has a control in `view` is given that control's label and bounds.
    """
    try:
        work()
    except FlashpointError as error:
        return on_screen(error, form, dict(_controls(view)))
    except Exception:
        # A traceback would show the server's paths.
        _log.debug("a widget failed", exc_info=True)
        return "That did not work, and nothing was changed."
    return None


def _controls(view: Any) -> Iterator[tuple[str, Shown]]:
    match view:
        case {"kind": _, "path": str(path), "label": str(label)}:
            options = tuple(option["label"] for option in view.get("options", ()))
            yield path, Shown(label, view.get("min"), view.get("max"), options)
        case dict() | list() | tuple():
            for part in view.values() if isinstance(view, dict) else view:
                yield from _controls(part)
