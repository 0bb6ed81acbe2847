import json
import shutil
from pathlib import Path

import nbformat
import pytest

from flashpoint_engine import InvalidInputError
from flashpoint_widgets.hosts.jupyter.lab_copy import RECORD, refresh_copy
from flashpoint_widgets.runtime import contents
from flashpoint_widgets.runtime.contents import chapters

STORED = Path(__file__).parent.parent / "stored"
OLD_NAME, OLD_CHAPTER = "mishaps-reference.ipynb", STORED / "chapter-b8103eb.json"


@pytest.fixture
def book(tmp_path, monkeypatch):
    """The installed book, which a test may upgrade."""
    monkeypatch.setattr(contents, "BOOK", shutil.copytree(contents.BOOK, tmp_path / "book"))
    return contents.BOOK


@pytest.fixture
def copy(tmp_path):
    (tmp_path / "copy").mkdir()
    return tmp_path / "copy"


def run_and_save(path):
    notebook = nbformat.read(path, 4)
    notebook.metadata.language_info.version = "3.13.0"
    for cell in notebook.cells:
        cell.metadata.update(editable=True, tags=cell.metadata.get("tags", []))
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=99)
    notebook.cells.append(nbformat.v4.new_code_cell())
    nbformat.write(notebook, path)
    return path.read_bytes()


def edit(path, change=lambda cells: cells[-1]["source"].append("\n# More")):
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_text(json.dumps(notebook))
    return path.read_bytes()


def test_a_newer_book_reaches_unedited_chapters_only(book, copy):
    assert refresh_copy(copy) == [f"Added {len(chapters())} chapters."]
    mine = {name: edit(copy / name) for name in ("index.ipynb", "wargame-odds.ipynb")}
    run = run_and_save(copy / "credits.ipynb")
    refresh_copy(copy)
    assert (copy / "credits.ipynb").read_bytes() == run

    (copy / "wargame-sight.ipynb").unlink()
    for name in ("index.ipynb", "credits.ipynb"):
        edit(book / name, lambda cells: cells[-1]["source"].append("\n# Newer"))
    news = refresh_copy(copy)
    assert news[:5] == [
        "Added 1 chapter.",
        "Brought 1 unedited chapter up to date.",
        "Kept 2 chapters that you have edited:",
        "  index.ipynb (the book's is newer)",
        "  wargame-odds.ipynb",
    ]
    for chapter in chapters().values():
        expected = mine.get(chapter.href, chapter.path.read_bytes())
        assert (copy / chapter.href).read_bytes() == expected
    assert refresh_copy(copy) == news[2:]


@pytest.mark.parametrize("use", [Path.read_bytes, run_and_save])
def test_a_copy_made_by_the_first_release_is_recognised(book, copy, use):
    use(Path(shutil.copy(OLD_CHAPTER, copy / OLD_NAME)))
    assert "Brought 1 unedited chapter up to date." in refresh_copy(copy)
    assert (copy / OLD_NAME).read_bytes() == (book / OLD_NAME).read_bytes()


@pytest.mark.parametrize(
    "change",
    [
        lambda cells: cells[-1]["source"].append(" "),
        lambda cells: cells.reverse(),
        lambda cells: cells.pop(),
        lambda cells: cells[0].update(cell_type="raw"),
        lambda cells: cells[0]["metadata"].update(tags=["mine"]),
        lambda cells: cells.append("no cell"),
    ],
)
def test_any_edit_is_kept(copy, change):
    mine = edit(Path(shutil.copy(OLD_CHAPTER, copy / OLD_NAME)), change)
    assert f"  {OLD_NAME} (the book's is newer)" in refresh_copy(copy)
    assert (copy / OLD_NAME).read_bytes() == mine


@pytest.mark.parametrize("record", ["", "[]", '{"flashpoint": "chapters", "version": 2}', None])
def test_only_a_readable_record_lets_a_chapter_be_replaced(book, copy, record):
    (copy / RECORD).write_text(
        (STORED / "lab-copy-1.json").read_text() if record is None else record
    )
    shutil.copy(OLD_CHAPTER, copy / "credits.ipynb")
    (copy / "index.ipynb").write_text("my notes")
    refresh_copy(copy)
    expected = book / "credits.ipynb" if record is None else OLD_CHAPTER
    assert (copy / "credits.ipynb").read_bytes() == expected.read_bytes()
    assert (copy / "index.ipynb").read_text() == "my notes"


def test_a_folder_that_cannot_be_made_is_refused(copy):
    (copy / "file").touch()
    with pytest.raises(InvalidInputError, match="cannot copy the book to"):
        refresh_copy(copy / "file" / "inside")
