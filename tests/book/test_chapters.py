import re
from html import escape

import nbformat
import pytest
from markupsafe import Markup

from flashpoint_engine.rules import catalogue
from flashpoint_widgets.publish.layout import layout
from flashpoint_widgets.publish.search import entries
from flashpoint_widgets.runtime.contents import BOOK, chapters, every_chapter

each_chapter = pytest.mark.parametrize("chapter", chapters().values(), ids=list(chapters()))


def notebook(chapter):
    return nbformat.read(chapter.path, as_version=4)


def body(chapter):
    return str(layout(notebook(chapter), chapter.name).body)


def test_the_contents_list_every_notebook():
    assert {path.stem for path in BOOK.glob("*.ipynb")} == set(every_chapter())


def test_every_rule_is_taught_once():
    counts = {"C": 12, "M": 10, "W": 35}
    numbers = [f"{game}{n}" for game, count in counts.items() for n in range(1, count + 1)]
    assert list(catalogue()) == numbers
    assert sorted(rule for c in chapters().values() for rule in c.rules) == sorted(numbers)


@each_chapter
def test_each_rule_has_its_box_and_no_id_is_used_twice(chapter):
    page = body(chapter)
    assert sorted(re.findall(r'<div class="fp-rule" id="(\w+)"', page)) == sorted(chapter.rules)
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))


@each_chapter
def test_outputs_are_stored_for_nbval_to_compare(chapter):
    code = [cell for cell in notebook(chapter).cells if cell.cell_type == "code"]
    assert f'Page("{chapter.name}")' in code[0].source
    for cell in code:
        assert [output.output_type for output in cell.outputs] == ["execute_result"], cell.source


@each_chapter
def test_widgets_in_a_chapter_have_titles_of_their_own(chapter):
    """Links and reloads find a widget by its title."""
    titles = re.findall(r'title="([^"]+)"', "\n".join(c.source for c in notebook(chapter).cells))
    assert len(titles) == len(set(titles))


def test_every_link_inside_the_book_leads_somewhere():
    pages = {chapter.href: body(chapter) for chapter in chapters().values()}
    for name, page in pages.items():
        for target, anchor in set(re.findall(r'href="(?!https:)([^"#]*)#?([^"]*)"', page)):
            assert (target or name) in pages, f"{name} links to {target}"
            assert not anchor or f'id="{anchor}"' in pages[target or name], f"{name}: {anchor}"
    for entry in entries():
        target, _, anchor = entry["href"].partition("#")
        assert not anchor or f'id="{escape(anchor)}"' in pages[target].replace("'", "&#x27;"), entry


def test_search_keeps_a_label_its_heading_and_its_text_apart():
    text = " ".join(entry["text"] for entry in entries())
    assert "Antiquity Two empires In the west" in text
    assert set(re.findall(r"\w*[a-z][A-Z]\w+", text)) <= {"HouseRules", "MiniSearch"}


@pytest.mark.parametrize(
    ("term", "rule"), [("chain", "W6"), ("lane", "W19"), ("engaged", "W25"), ("hull", "W19")]
)
def test_no_term_is_used_before_the_rule_that_teaches_it(term, rule):
    teaching = [c for c in chapters().values() if c.game == "wargame" and c.rules]
    before = "".join(map(body, teaching)).partition(f'<div class="fp-rule" id="{rule}"')[0]
    assert not re.findall(rf".{{40}}\b{term}s?\b", Markup(before).striptags())
