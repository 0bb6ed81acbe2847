"""The designer's workbench: a Panel app, in a process of its own behind the book's address.

The site imports this module, so it must not import Panel.
"""

import sys

from ..runtime.messages import LARGEST_MESSAGE

ORIGIN = "http://workbench.invalid"
"""What a proxy sends once it has checked the real origin. No page in a browser can send it."""
LARGEST_FRAME = 2 * LARGEST_MESSAGE
"""Bytes in a websocket message: room for Bokeh's wrapping of the largest that a widget takes."""
SECONDS_TO_START = 120


def command(chapters: str, port: int = 0) -> list[str]:
    """Starts the process. `chapters` is their address, relative to the workbench's own."""
    # -P keeps a stray panel.py in the working folder from being imported.
    return [sys.executable, "-P", "-m", __name__, str(port), chapters]
