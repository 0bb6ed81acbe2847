"""Making an edition in the browser, and keeping its versions."""

import base64
import json
from dataclasses import replace

import pytest

from flashpoint_engine import Edition, InvalidInputError
from flashpoint_engine.edition import BOOK_EDITION, EXAMPLE
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.book.page.reading import read
from flashpoint_widgets.runtime.session import Session

ASH = Edition.load(EXAMPLE)


def file(name, content):
    return {"name": name, "content": base64.b64encode(content).decode()}


def stored(session):
    return json.dumps(session.view["saved"]["inputs"])


def downloaded(maker):
    answer = maker.receive({"type": "download", "name": "zip"})
    assert answer["error"] is None
    return Edition.from_bytes(base64.b64decode(answer["file"]["content"]))


@pytest.fixture
def maker():
    return Session(spec_of("maker"), {"rule": "W27"})


def test_the_example_can_be_made_with_no_file_but_its_scenario(maker):
    maker.follow(BOOK_EDITION.with_units(ASH.own_units))
    maker.set({"name": ASH.name, "why": ASH.why, "rules": ASH.changes})
    maker.act("write", {"part": "release", "text": "0.1"})
    for game in "challenge", "mishaps":
        maker.act("include", {"name": game, "on": False})
    for part in "wording", "notes":
        maker.act("write", {"part": part, "rule": "W27", "text": getattr(ASH, part)["W27"]})
    maker.act("add_rule", {"rule": "W21"})
    for part in "title", "text":
        maker.act("write", {"part": part, "text": getattr(ASH.new_rules[0], part)})
    maker.act("upload_scenario", file("x.toml", (EXAMPLE / "scenarios/salt-pan.toml").read_bytes()))
    made = downloaded(maker)
    assert replace(made, scenarios={}) == replace(ASH, scenarios={})
    assert made.scenario("the-salt-pan") == ASH.scenario("salt-pan")


def test_a_zip_brings_its_units_and_sets_aside_what_it_replaces(maker):
    maker.set({"name": "Mine", "rules.wargame.turns": 3})
    maker.act("upload", file("ash.zip", ASH.to_zip()))
    assert read(stored(maker), maker.view["data"]["brought"]).own == ASH
    assert [piece["name"] for piece in maker.aside] == ["House rules “Mine”, with 1 change"]


@pytest.mark.parametrize("part", ["wording", "notes", "title", "text"])
def test_words_are_markdown_with_no_html(maker, part):
    maker.act("add_rule", {"rule": "W27"})
    text = "<script>a()</script> <img src=x> ![p](//x/p.png) [l](javascript:a())"
    maker.act("write", {"part": part, "rule": "W27", "text": text})
    preview = maker.view["data"]["rule"]["preview"]
    assert "&lt;script&gt;a()" in preview
    assert not any(live in preview for live in ("<script", "<img", 'href="javascript'))


def test_wording_shows_a_settings_live_value(maker):
    maker.act("write", {"part": "wording", "rule": "W27", "text": "Hold for *{turns}* turns."})
    maker.set({"rules.wargame.turns": 3})
    assert "<em>3</em>" in maker.view["data"]["rule"]["preview"]
    with pytest.raises(InvalidInputError, match="turnz"):
        maker.act("write", {"part": "wording", "rule": "W27", "text": "{turnz}"})
    maker.act("write", {"part": "wording", "rule": "W27", "text": " "})
    assert downloaded(maker).wording == {}


def test_a_zip_that_would_not_open_again_is_refused(maker):
    maker.act("upload", file("ash.zip", ASH.to_zip()))
    error = maker.receive({"type": "download", "name": "zip"})["error"]
    assert "not ready" in error
    assert "Dune runners" in error


def test_any_version_is_restored_whole():
    versions = Session(spec_of("versions"), edition=ASH)
    versions.act("keep")
    versions.follow(ASH.with_changes({"wargame.turns": 2}))
    versions.act("keep")
    later = Session(spec_of("versions"))
    later.load(stored(versions))
    newest, oldest = later.view["data"]["versions"]
    assert (oldest["name"], newest["name"]) == ("Ash and Iron 0.1", "Ash and Iron 0.1 (2)")
    later.act("restore", {"id": oldest["id"]})
    assert read(**later.view["data"]["restoring"]).own == ASH
    later.set({"before": oldest["id"], "after": newest["id"]})
    later.act("compare", {"on": True})
    assert "1 change" in later.view["data"]["report"]


def test_a_deleted_version_comes_back():
    versions = Session(spec_of("versions"), edition=ASH)
    versions.act("keep", {"name": "First"})
    before = stored(versions)
    versions.act("delete", {"id": versions.view["data"]["versions"][0]["id"]})
    (piece,) = versions.aside
    assert (piece["name"], versions.view["data"]["versions"]) == ("Version “First”", [])
    versions.join(json.loads(piece["text"]))
    assert stored(versions) == before
