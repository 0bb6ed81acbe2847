"""The files of a folder or of a zip, read by name. Nothing is ever unpacked onto a disk."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

from ..errors import InvalidInputError
from ..model import quote
from .reading import LARGEST_FILE, read_bytes, within_limit

LARGEST_ZIP = 20_000_000
"""Bytes."""
MOST_FILES = 2000
DEEPEST = 4
_UTF8_NAMES = 0x800
_ENCRYPTED = 0x1

Files = Mapping[PurePosixPath, Callable[[], bytes]]
"""By path, what reads each. Hidden files, and those that a system or an editor leaves, are out."""


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _litter(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX"))


def files_in_folder(folder: Path) -> Files:
    """To a depth of `DEEPEST`. A link that leads out of the folder is refused when it is read."""
    root = folder.resolve()

    def read(path: Path) -> bytes:
        if not Path(os.path.realpath(path)).is_relative_to(root):
            raise InvalidInputError("is a link to outside the folder; put the file itself here")
        if not path.is_file():
            raise InvalidInputError("is not a file")
        return read_bytes(path)

    found: dict[PurePosixPath, Callable[[], bytes]] = {}
    waiting = [root]
    for place in waiting:
        try:
            paths = sorted(path for path in place.iterdir() if not _litter(path.name))
        except OSError as error:
            raise InvalidInputError(f"{place} cannot be read: {error.strerror}") from None
        for path in paths:
            inside = PurePosixPath(unicodedata.normalize("NFC", path.relative_to(root).as_posix()))
            if not path.is_dir():
                found[inside] = partial(read, path)
            elif len(inside.parts) < DEEPEST:
                waiting.append(path)
        # The nearest come first, so a large folder of other things beneath does no harm.
        if len(found) + len(waiting) > MOST_FILES and place.parent != root and place != root:
            break
    return found


def files_in_zip(data: bytes) -> Files:
    try:
        archive = zipfile.ZipFile(io.BytesIO(within_limit(data, LARGEST_ZIP)))
    except InvalidInputError:
        raise
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InvalidInputError("the zip is damaged or cut short") from None
    if len(archive.infolist()) > MOST_FILES:
        raise InvalidInputError(f"the zip has more than the limit of {MOST_FILES} files")
    found: dict[PurePosixPath, Callable[[], bytes]] = {}
    for entry in archive.infolist():
        name = _name_of(entry)
        path = PurePosixPath(name)
        if ".." in path.parts or PureWindowsPath(name).anchor:
            raise InvalidInputError(f"the path {quote(name)} leaves the zip's folder")
        if name.endswith("/") or any(map(_litter, path.parts)):
            continue
        if path in found:
            raise InvalidInputError(f"the zip has {quote(name)} twice")
        found[path] = partial(_unpacked, archive, entry)
    return found


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAMES:
        # macOS writes UTF-8, and does not say so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise InvalidInputError("has a password; zip it again without one")
    # The other methods cannot be stopped at a limit.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InvalidInputError("is packed in an unusual way; zip it again with the usual settings")
    try:
        with archive.open(entry) as file:
            content = file.read(LARGEST_FILE + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise InvalidInputError("the zip is damaged or cut short") from None
    return within_limit(content)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
