"""Chapters as JupyterLab leaves them."""

import json
import re

import pytest
from nbformat.v4 import new_code_cell

from flashpoint_engine import InvalidInputError
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_widgets.hosts.jupyter.running import run_chapter
from flashpoint_widgets.publish.stills import still_of
from flashpoint_widgets.runtime.contents import Chapter, chapters


def still(chapter):
    return still_of(chapter, *run_chapter(chapter, BOOK_EDITION), None)


def exported(tmp_path, source, at):
    chapter = chapters()["index"]
    notebook = json.loads(chapter.path.read_bytes())
    notebook["cells"].insert(at, new_code_cell(source))

    class Edited(Chapter):
        path = tmp_path / chapter.href

    Edited.path.write_text(json.dumps(notebook))
    return still(Edited(**vars(chapter)))


@pytest.mark.parametrize(
    ("source", "at"), [("", 0), ("", 99), ("# a note", 3), ("size = 3", 3), ("1 + 1", 3)]
)
def test_a_cell_that_shows_no_live_part_changes_nothing(tmp_path, source, at):
    def text(still):
        return re.sub(r"cell-\d+", "", still.page.body)

    assert text(exported(tmp_path, source, at)) == text(still(chapters()["index"]))


@pytest.mark.parametrize(("source", "fault"), [("page.show(", "SyntaxError"), ("nil", "NameError")])
def test_a_cell_that_fails_is_named(tmp_path, source, fault):
    with pytest.raises(InvalidInputError, match=f"index.ipynb: cell 4: {fault}"):
        exported(tmp_path, source, 3)
