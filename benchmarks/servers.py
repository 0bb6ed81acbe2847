"""The servers under measurement: the project's, and stock Voila on the same chapters."""

import os
import shutil
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from flashpoint_widgets.runtime.contents import BOOK
from tests.driving import Server, free_port


@contextmanager
def stock():
    command = [sys.executable, "-m", "voila", str(BOOK), "--no-browser", "--Voila.ip=127.0.0.1"]
    with Server([*command, f"--port={free_port()}"]) as server:
        server.url += "voila/render/"
        yield server


@contextmanager
def binder(*, tuned: bool):
    """Jupyter Server with Voila as an extension, with or without the settings of binder/."""
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(BOOK, Path(home, "book"))
        if tuned:
            Path(home, ".jupyter").mkdir()
            shutil.copy(BOOK.parent / "binder/jupyter_server_config.json", Path(home, ".jupyter"))
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", "--port=0", "--IdentityProvider.token="]
        with Server(command, cwd=home, env={**os.environ, "HOME": home}) as server:
            server.url = server.url.partition("lab")[0] + "voila/render/book/"
            yield server


def family(server: Server) -> list[psutil.Process]:
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def megabytes(server: Server) -> float:
    """Resident memory, which counts a shared library once in every process that has it."""
    return sum(process.memory_info().rss for process in family(server)) / 1e6


def rest(seconds: float = 5) -> None:
    """Long enough for a server to end the last reader's kernel and warm another."""
    time.sleep(seconds)
