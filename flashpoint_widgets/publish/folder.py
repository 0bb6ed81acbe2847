"""Writing an export into a folder, without harm to anything else that is there."""

import json
import os
import re
import tempfile
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.formats import Format

RECORD = ".flashpoint-export.json"
"""Each file's digest, so that the next export can tell its own files from anybody else's."""
FORMAT = Format("exports", 1, label=None)
_OWN_NAME = re.compile(r"((assets|python)/(\w[\w.+-]*/)*)?\w[\w.+-]*", re.ASCII)


def check(folder: Path, names: Iterable[str]) -> None:
    """Refuse a folder in which writing these files would fail, or would lose something."""
    try:
        _check(folder, names)
    except OSError as error:
        raise InvalidInputError(f"{folder}: {error.strerror}") from None


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Add the files, and remove what is left of the last export."""
    check(folder, files)
    digests = {name: sha256(data).hexdigest() for name, data in files.items()}
    record = json.dumps(FORMAT.labelled({"files": digests}), indent=1).encode()
    try:
        stale = _untouched(folder) - set(files)
        folder.mkdir(parents=True, exist_ok=True)
        # All is written before anything is replaced, so a full disk leaves the last export whole.
        with tempfile.TemporaryDirectory(dir=folder, prefix=".flashpoint-") as staging:
            staged = {}
            for number, (name, data) in enumerate({**files, RECORD: record}.items()):
                staged[name] = Path(staging, str(number))
                staged[name].write_bytes(data)
            for name, path in staged.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                path.replace(folder / name)
        for name in stale:
            (folder / name).unlink()
    except OSError as error:
        raise InvalidInputError(f"{folder}: {error.strerror}") from None


def _check(folder: Path, names: Iterable[str]) -> None:
    nearest = next(p for p in (folder, *folder.absolute().parents) if os.path.lexists(p))
    for place in (nearest, folder / "assets", folder / "python"):
        if os.path.lexists(place) and not place.is_dir():
            raise InvalidInputError(f"{place}: is not a folder")
    if not os.access(nearest, os.W_OK):
        raise InvalidInputError(f"{nearest}: cannot be written to")
    if nearest != folder:
        return
    if not (folder / RECORD).exists() and any(p.name[0] != "." for p in folder.iterdir()):
        raise InvalidInputError(
            f"{folder}: is not empty; name a new folder, an empty one or an earlier export"
        )
    ours = _untouched(folder)
    for name in names:
        if name not in ours and os.path.lexists(folder / name):
            raise InvalidInputError(
                f"{folder / name}: is not as an export left it, and would be replaced; "
                "move it away, or name another folder"
            )


def _untouched(folder: Path) -> set[str]:
    """The files that the last export wrote, and that nobody has changed since."""
    path = folder / RECORD
    if not path.exists():
        return set()
    try:
        record = FORMAT.opened(json.loads(path.read_bytes()))
    except (ValueError, RecursionError):
        record = None
    match record:
        case {"files": dict(digests)}:
            return {
                name
                for name, digest in digests.items()
                if _OWN_NAME.fullmatch(name)
                and (folder / name).is_file()
                and sha256((folder / name).read_bytes()).hexdigest() == digest
            }
    raise InvalidInputError(f"{path}: is damaged or from a newer version; name another folder")
