import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flashpoint_engine import Edition, InvalidInputError, compare
from flashpoint_engine.comparison import errata_html, errata_markdown, with_news
from flashpoint_engine.core.word_diff import WordDiff
from flashpoint_engine.edition import EXAMPLE
from flashpoint_engine.edition.differences import differences
from flashpoint_engine.wargame.forces.own_units import with_rows
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_widgets.figures import changes, units, wording
from flashpoint_widgets.runtime.contents import chapters
from tests.releases import second_release

FIRST = Edition.load(EXAMPLE)


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    return Edition.load(second_release(tmp_path_factory.mktemp("edition") / "0.2"))


@pytest.fixture(scope="module")
def report(second):
    return compare(second, FIRST, battles=1)


def test_every_kind_of_change_is_listed_and_nothing_else(report):
    assert [(d.kind, d.status, d.title.partition(":")[0]) for d in report.differences][1:] == [
        ("wording", "changed", "Heavy losses"),
        ("new_rule", "changed", "Dust storms"),
        ("trait", "added", "Dead-eye"),
        ("unit", "changed", "Dune runners"),
        ("unit", "added", "Pump guard"),
        ("price", "changed", "Salt wardens"),
        ("scenario", "changed", "The salt pan"),
    ]
    assert report.differences[0].key == "wargame.morale_dice"


def test_going_back_removes_what_was_added(second):
    gone = {d.title for d in differences(second, FIRST) if d.status == "removed"}
    assert gone == {"Dead-eye", "Pump guard"}
    assert differences(second, Edition.from_bytes(second.to_zip())) == ()


def test_each_change_has_an_effect_of_its_own(report):
    effects = {d.kind: d.effect for d in report.differences if d.status == "changed"}
    assert "Morale" not in effects["unit"]
    assert effects["price"].startswith("No roll changes, but the same points buy 25% fewer.")
    assert "Drifters 16 and" in effects["scenario"]
    assert "before, Drifters 17 and" in effects["scenario"]
    assert "Wins in 1 simulated game" in effects["scenario"]


def test_a_setting_is_judged_apart_from_the_others():
    light, dice = {"wargame.cover.light_bonus": 0}, {"challenge.base_disposition": 9}
    quiet = {"wargame.always_hits_from": 5}
    alone, beside = (
        next(d for d in compare(Edition.read(b), a).differences if d.key in light).effect
        for b, a in ((light | quiet, Edition.read(quiet)), (light | quiet | dice, None))
    )
    assert alone == beside
    assert "cover" in alone


def test_two_fields_of_one_unit_are_judged_apart():
    grunt = SAMPLE_ROSTER.unit("Grunt").but(accuracy=4, morale=3, weapons=["Needle pistol"])
    found = compare(Edition(), roster=with_rows([grunt], []), games=["wargame"]).differences
    effects = {d.field: d.effect for d in found}
    assert "Grunt uses Needle pistol" in effects["accuracy"]
    assert "Morale" in effects["morale"] or "retreats" in effects["morale"]
    assert "goes from" in effects["weapons"]


def test_leaving_out_the_samples_is_one_change():
    bare = Edition.read(FIRST.to_json() | {"samples": False})
    assert [(d.title, d.a, d.b) for d in differences(FIRST, bare)] == [
        ("The sample units", "yes", "no")
    ]


def test_a_wargames_report_says_nothing_of_the_other_games(report):
    assert {impact.game for impact in report.impacts} == {"wargame"}
    assert {alert.rule[0] for alert in report.alerts} == {"W"}
    with pytest.raises(InvalidInputError, match="wargame"):
        compare(FIRST, games=["wargam"])


def test_the_errata_show_a_word_diff(report):
    assert "test its ~~Morale.~~ **Morale at once.**" in errata_markdown(report)
    assert "farther than <del>18</del> <ins>12</ins> inches" in errata_html(report)


@given(*[st.lists(st.sampled_from("abcd"), max_size=12)] * 2)
def test_a_word_diff_holds_both_texts(old, new):
    pieces = WordDiff.between(" ".join(old), " ".join(new)).pieces
    for words, other in (old, "added"), (new, "removed"):
        assert " ".join(text for mark, text in pieces if mark != other).split() == words


def test_a_new_release_marks_what_changed_and_each_mark_leads_to_its_entry(second):
    book = with_news(second, FIRST).published()
    assert "whats-new" in chapters(book.book).keys() - chapters(second).keys()
    news = changes.whats_new(book)
    assert "8 changes since release 0.1" in news
    marks = r'href="whats-new.ipynb#([^"]+)"[^>]*>([^<]+)'
    cards = dict(re.findall(marks, units.faction_cards(book, "Drifters")))
    assert [*cards.values()] == ["Changed in 0.2", "Changed in 0.2", "New in 0.2"]
    boxes = dict(re.findall(marks, wording.rule(book, "W27") + wording.rule(book, "W21")))
    assert [*boxes] == ["wording-w27", "new_rule-rule-dust-storms"]
    assert all(f'id="{anchor}"' in news for anchor in cards | boxes)
    assert "whats-new" not in wording.rule(book, "W14") + units.faction_cards(book, "Phoenar")


def test_a_designers_words_stay_text_in_the_list():
    bad = Edition.read({"name": "<i>", "wording": {"W27": "<script>a()</script>"}})
    page = changes.whats_new(with_news(bad, Edition()).published())
    assert "&lt;script&gt;" in page
    assert not re.search("<script|<i>", page)
