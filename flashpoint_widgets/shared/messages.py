"""The guard on all that comes from a browser."""

import json
import logging
from collections.abc import Callable
from typing import Any

from flashpoint_engine.core.errors import FlashpointError, InvalidInputError
from flashpoint_engine.core.files import LARGEST_FILE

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


def refusal_of(work: Callable[[], object]) -> str | None:
    """Do the work. If it fails, say why in words that are safe to show a visitor."""
    try:
        work()
    except FlashpointError as error:
        return str(error)
    except Exception:
        # A traceback would show the server's paths.
        _log.debug("a widget failed", exc_info=True)
        return "That did not work, and nothing was changed."
    return None
