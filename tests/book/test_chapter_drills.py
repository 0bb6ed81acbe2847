import nbformat
import pytest

from flashpoint_engine.drills import TOPICS, problems
from flashpoint_engine.rules import BOOK_RULES
from flashpoint_widgets.runtime.contents import chapters

TEACHING = [chapter for chapter in chapters().values() if chapter.rules]
each_chapter = pytest.mark.parametrize("chapter", TEACHING, ids=lambda chapter: chapter.name)


def test_the_drills_are_those_of_the_teaching_chapters():
    assert sorted(TOPICS) == sorted(chapter.name for chapter in TEACHING)


@each_chapter
def test_a_teaching_chapter_ends_with_its_drill(chapter):
    heading, drill = nbformat.read(chapter.path, as_version=4).cells[-2:]
    # The site's progress.js knows the section by this name.
    assert heading.source.splitlines()[0] == "## Check yourself"
    assert f'Drill(topic="{chapter.name}"' in drill.source


@each_chapter
def test_every_try_covers_the_rules_of_the_chapter(chapter):
    for seed in range(20):
        asked = problems(BOOK_RULES, chapter.name, seed)
        assert set(chapter.rules) <= {step.rule for problem in asked for step in problem.steps}
