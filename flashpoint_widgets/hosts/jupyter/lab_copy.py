"""The reader's own copy of the chapters, kept up to date wherever they have not edited it."""

import json
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from flashpoint_engine import InvalidInputError
from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.words import counted
from flashpoint_widgets.runtime.contents import chapters

RECORD = ".flashpoint-chapters.json"
FORMAT = Format("chapters", 1)
# Release b8103eb kept no record, so here is the `cells_digest` of each chapter that it copied.
_FIRST_RELEASE = Path(__file__).with_name("chapters-b8103eb.json")


class _Copied(BaseModel):
    """A chapter as it was when it was copied."""

    cells: str
    file: str


class _Record(BaseModel):
    files: dict[str, _Copied] = {}


def written(notebook: Any) -> list[object]:
    """What a person wrote in a notebook. Shift+Enter adds an empty cell, which is no edit."""
    return [
        (cell["cell_type"], source, cell["metadata"].get("tags") or [])
        for cell in notebook["cells"]
        if (source := "".join(cell["source"]))
    ]


def cells_digest(data: bytes) -> str | None:
    """The same for a notebook that was only run and saved. None if this is no notebook."""
    try:
        return _digest(json.dumps(written(json.loads(data))).encode())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def refresh_copy(folder: Path) -> list[str]:
    """Add the chapters that `folder` lacks, and renew unedited ones. Returns what to tell."""
    try:
        return _refresh(folder)
    except OSError as error:
        raise InvalidInputError(f"cannot copy the book to {folder}: {error.strerror}") from None


def _refresh(folder: Path) -> list[str]:
    folder.mkdir(parents=True, exist_ok=True)
    before = _read_record(folder / RECORD)
    copied = dict(before)
    first_release = json.loads(_FIRST_RELEASE.read_bytes())
    added, refreshed, kept = 0, 0, []
    for chapter in chapters().values():
        name, path, data = chapter.href, folder / chapter.href, chapter.path.read_bytes()
        latest = _Copied(cells=cells_digest(data) or "", file=_digest(data))
        if path.is_symlink() or path.is_dir():
            continue
        if not path.exists():
            _replace(path, data)
            added += 1
        elif (theirs := path.read_bytes()) != data:
            given = before[name].cells if name in before else first_release.get(name, "")
            if cells_digest(theirs) not in (given, latest.cells):
                kept.append(name + ("" if given == latest.cells else " (the book's is newer)"))
                continue
            # The outputs of the reader's own run stay until the book has something newer.
            if before.get(name) != latest:
                _replace(path, data)
                refreshed += 1
        copied[name] = latest
    if copied != before:
        record = FORMAT.labelled(_Record(files=copied).model_dump())
        _replace(folder / RECORD, json.dumps(record, indent=1).encode())
    news = [f"Added {counted(added, 'chapter')}."] if added else []
    if refreshed:
        news.append(f"Brought {counted(refreshed, 'unedited chapter')} up to date.")
    if kept:
        news.append(f"Kept {counted(len(kept), 'chapter')} that you have edited:")
        news += [f"  {line}" for line in kept]
        news.append("To get the book's own as well, rename yours and start again.")
    return news


def _read_record(path: Path) -> dict[str, _Copied]:
    """Without one, a chapter that cannot be recognised counts as edited, so nothing is lost."""
    try:
        return _Record.model_validate(FORMAT.opened(json.loads(path.read_bytes()))).files
    except (FileNotFoundError, ValueError, InvalidInputError):
        return {}


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def _replace(path: Path, data: bytes) -> None:
    """Whole or not at all: half a chapter would count as an edit from then on."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".flashpoint-") as staging:
        staged = Path(staging, path.name)
        staged.write_bytes(data)
        staged.replace(path)
