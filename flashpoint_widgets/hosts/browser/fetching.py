"""Getting Pyodide through npm and its wheels through pip, into the user's cache."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from flashpoint_engine.core.errors import FlashpointError

Report = Callable[[str], None]

PINS_FILE = Path(__file__).with_name("pins.toml")
PINS = tomllib.loads(PINS_FILE.read_text(encoding="utf-8"))
_PATIENCE = 900
"""Seconds, for one command."""


class RuntimeUnavailableError(FlashpointError):
    """Python for the browser is not in the cache, and could not be put there."""


@dataclass(frozen=True)
class Download:
    name: str
    version: str
    sha256: str

    @property
    def path(self) -> Path:
        return cache_folder() / "downloads" / f"{self.name}-{self.version}"

    def is_cached(self) -> bool:
        return self.path.is_file() and digest(self.path.read_bytes()) == self.sha256


PYODIDE = Download("pyodide", PINS["pyodide"]["version"], PINS["pyodide"]["sha256"])
WHEELS = tuple(Download(name, **pin) for name, pin in PINS["wheels"].items())


def cache_folder() -> Path:
    chosen = os.environ.get("FLASHPOINT_CACHE")
    return Path(chosen).resolve() if chosen else platformdirs.user_cache_path("flashpoint")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def keep(path: Path, data: bytes) -> None:
    """Whole or not at all, as another export may be reading the cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(data)
    Path(file.name).replace(path)


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise RuntimeUnavailableError(f"{name} is not installed")


def call(command: Sequence[str], folder: Path, failure: str) -> None:
    """Run a command in a folder. If it fails, add what it said to `failure`."""
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL, timeout=_PATIENCE
        )
    except subprocess.TimeoutExpired:
        raise RuntimeUnavailableError(f"{failure}: it took too long") from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or ["no reason given"]
        said = next((line for line in lines if "error" in line.lower()[:40]), lines[-1])
        raise RuntimeUnavailableError(f"{failure}: {said.strip()[:200]}")


def fetch_pyodide(report: Report) -> None:
    if not PYODIDE.is_cached():
        command = [program("npm"), "pack", f"pyodide@{PYODIDE.version}", "--fetch-retries=0"]
        report(f"Fetching Pyodide {PYODIDE.version} with npm")
        _fetch([PYODIDE], command, "npm could not fetch Pyodide")


def fetch_wheels(report: Report) -> None:
    if missing := [wheel for wheel in WHEELS if not wheel.is_cached()]:
        report(f"Fetching {', '.join(wheel.name for wheel in missing)} with pip")
        command = [
            *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
            *("--retries=1", "--no-input", "--implementation=cp"),
            f"--python-version={PINS['pyodide']['python']}",
            *(f"--platform={platform}" for platform in PINS["pyodide"]["platforms"]),
            *(f"{wheel.name}=={wheel.version}" for wheel in missing),
        ]
        _fetch(missing, command, "pip could not fetch the libraries")


def _fetch(wanted: Sequence[Download], command: Sequence[str], failure: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        call(command, Path(folder), failure)
        got = {digest(data): data for data in map(Path.read_bytes, Path(folder).iterdir())}
    for download in wanted:
        if download.sha256 not in got:
            name = f"{download.name} {download.version}"
            raise RuntimeUnavailableError(f"the download of {name} does not have its pinned hash")
        keep(download.path, got[download.sha256])
