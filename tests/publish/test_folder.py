"""An export never costs anybody a file."""

import json
import shutil
from pathlib import Path

import pytest

from flashpoint_engine import FlashpointError
from flashpoint_widgets.publish.folder import RECORD, write

FIRST = {"index.html": b"first", "rulebook.pdf": b"old rules", "assets/a.js": b"a"}
SECOND = {"index.html": b"second", "assets/b.js": b"b"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def refused(folder, files, words):
    before = contents(folder)
    with pytest.raises(FlashpointError, match=words):
        write(folder, files)
    assert contents(folder) == before


def test_a_new_folder_is_made_with_its_parents(tmp_path):
    write(tmp_path / "my book" / "site", FIRST)
    assert contents(tmp_path / "my book" / "site") == FIRST


def test_a_second_export_replaces_the_first_and_keeps_the_users_files(tmp_path):
    (tmp_path / ".nojekyll").write_bytes(b"")
    write(tmp_path, FIRST)
    (tmp_path / "CNAME").write_bytes(b"example.org")
    (tmp_path / "assets/a.js").write_bytes(b"edited")
    write(tmp_path, SECOND)
    theirs = {".nojekyll": b"", "CNAME": b"example.org", "assets/a.js": b"edited"}
    assert contents(tmp_path) == SECOND | theirs


def test_a_folder_of_other_things_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    refused(tmp_path, FIRST, "is not empty")


@pytest.mark.parametrize("name", ["index.html", "assets/b.js"], ids=["edited", "added"])
def test_a_file_of_the_users_is_never_replaced(tmp_path, name):
    write(tmp_path, FIRST)
    (tmp_path / name).write_text("mine")
    refused(tmp_path, SECOND, "is not as an export left it")


@pytest.mark.parametrize("place", ["file", "file/site"])
def test_a_file_is_not_a_folder(tmp_path, place):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(FlashpointError, match="is not a folder"):
        write(tmp_path / place, FIRST)


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1}', '{"version": 2, "files": {}}'])
def test_a_damaged_or_newer_record_is_refused(tmp_path, text):
    write(tmp_path, FIRST)
    (tmp_path / RECORD).write_text(text)
    refused(tmp_path, SECOND, "damaged or from a newer version")


def test_a_record_reaches_nothing_outside_its_folder(tmp_path):
    write(tmp_path / "site", FIRST)
    record = json.loads((tmp_path / "site" / RECORD).read_text())
    (tmp_path / "mine").write_bytes(FIRST["index.html"])
    record["files"]["../mine"] = record["files"]["index.html"]
    (tmp_path / "site" / RECORD).write_text(json.dumps(record))
    write(tmp_path / "site", SECOND)
    assert (tmp_path / "mine").exists()


def test_a_full_disk_leaves_the_last_export_whole(tmp_path, monkeypatch):
    write(tmp_path, FIRST)
    write_bytes = Path.write_bytes

    def fill(path, data):
        if data == SECOND["assets/b.js"]:
            raise OSError(28, "No space left on device")
        return write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill)
    refused(tmp_path, SECOND, "No space left")


def test_the_first_version_of_the_record_is_still_read(tmp_path):
    shutil.copy(Path(__file__).parent.parent / "stored/export-1.json", tmp_path / RECORD)
    (tmp_path / "index.html").write_bytes(FIRST["index.html"])
    write(tmp_path, SECOND)
    assert contents(tmp_path) == SECOND
