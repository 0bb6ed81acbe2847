"""How often a question's rule is in the first three results. `-s` prints the figures."""

import tomllib
from pathlib import Path

import pytest

from flashpoint_widgets.publish.search import index_script

FIRST_THREE = """(questions) => {
    const { searcher, entries, synonyms } = window.fpSearchIndex;
    const search = searcher(entries, synonyms);
    const rules = ({ ask, game }) => search(ask, game).entries.map((entry) => entry.rule);
    return questions.map((question) => rules(question).slice(0, 3));
}"""


@pytest.fixture(scope="module")
def first_three(browser):
    page = browser.new_page()
    page.add_script_tag(content=index_script())
    yield lambda questions: page.evaluate(FIRST_THREE, questions)
    page.close()


@pytest.mark.parametrize(("name", "least"), [("building", 0.95), ("held-out", 0.85)])
def test_questions_find_their_rules(first_three, name, least):
    source = Path(__file__).with_name("questions") / f"{name}.toml"
    questions = tomllib.loads(source.read_text(encoding="utf-8"))["question"]
    results = list(zip(questions, first_three(questions), strict=True))
    hits = sum(bool(set(question["rules"]) & set(found)) for question, found in results)
    firsts = sum(found[0] in question["rules"] for question, found in results if found)
    print(f"\n{name}: {hits} of {len(questions)} in the first three, and {firsts} first")
    assert hits / len(questions) >= least


def test_the_open_game_comes_first_and_a_typo_is_forgiven(first_three):
    asked = [("what if we tie", game) for game in ("challenge", "mishaps", "wargame")]
    asked += [("gernade", "book"), ("dispostion", "book"), ("m 8", "wargame")]
    found = [rules[0] for rules in first_three([{"ask": a, "game": g} for a, g in asked])]
    assert [rule[0] for rule in found[:3]] == ["C", "M", "W"]
    assert found[3:] == ["W17", "C2", "M8"]
