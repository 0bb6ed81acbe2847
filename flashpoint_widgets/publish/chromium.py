"""Finding and starting a headless Chromium, for the browser tests and for printing."""

import os
import shutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_LOOPBACK_ONLY = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"]
# Headless Chromium would emulate a GPU, which costs more than drawing without one.
_FLAGS = [*_LOOPBACK_ONLY, "--disable-gpu"]


def installed_chromium() -> str | None:
    """The program that FLASHPOINT_CHROMIUM names, or else one on the PATH."""
    return os.environ.get("FLASHPOINT_CHROMIUM") or next(
        filter(None, map(shutil.which, _NAMES)), None
    )


def launch(playwright: "Playwright") -> "Browser":
    """The system's Chromium if there is one, and otherwise Playwright's own."""
    return playwright.chromium.launch(executable_path=installed_chromium(), args=_FLAGS)
