import base64
import json
import zlib
from pathlib import Path

import ipywidgets
import pytest

from flashpoint_engine import HouseRules, InvalidInputError
from flashpoint_engine.wargame.forces.own_units import stored_units, with_samples
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster
from flashpoint_widgets import Ability, Matrix, Page, SightSandbox, Wounds
from flashpoint_widgets.runtime.links import Link
from flashpoint_widgets.ui.html import join

HOUSE = HouseRules.read({"name": "Ours", "wargame.wounds_on.zero": 2, "challenge.check_die": 6})
GRUNT = SAMPLE_ROSTER.unit("Grunt").but(leader=None, weapons=(), upgrades=())
OWN = Roster(units=(GRUNT.but(name="Ætherguard", defence=6), GRUNT.but(name="Secret")))
SAMPLES = Path(__file__).parent.parent / "stored"


def tell(page, *, house=None, units=None, link=None):
    page._receive({"type": "read", "house": house, "units": units, "link": link, "fresh": True})
    return page.view


def link_of(widget):
    widget._receive({"type": "link"})
    return widget.view["link"]["fragment"]


@pytest.mark.parametrize(
    ("kind", "inputs"),
    [
        (Matrix, {"topic": "odds", "rounds": 5}),
        (Ability, {"challenge": 40}),
        (Wounds, {"target": {"unit": "Saborai"}, "distance": 3}),
        (SightSandbox, {"scene": "corner"}),
    ],
)
def test_a_link_opens_the_same_view_on_another_page(kind, inputs):
    sender, page = kind(rules=HOUSE, **inputs), Page()
    receiver = page.show(kind())
    assert tell(page, link="https://elsewhere.test/x#" + link_of(sender))["problems"] == []
    assert repr(receiver) == repr(sender) != repr(kind())
    assert page.view["name"] == "Ours"


def test_a_link_carries_the_units_that_it_uses_and_no_others():
    page = Page()
    sender = page.show(Wounds())
    tell(page, units=json.dumps(stored_units(with_samples(OWN))))
    sender.update(**{"target.unit": "Ætherguard"})
    names = [unit.name for unit in Link.read(link_of(sender)).edition.roster.units]
    assert "Ætherguard" in names
    assert "Secret" not in names


def test_stock_controls_have_links_and_a_reset():
    def chapter():
        page = Page()
        controls = {
            "size": ipywidgets.IntSlider(1, 0, 9),
            "kind": ipywidgets.Dropdown(options={"None": None, "Pair": (1, 2)}),
            "roll": ipywidgets.Button(),
        }
        shown = page.interact("Try", lambda _, **values: join(values.values()), **controls)
        return page, controls, shown.children[-1]

    (page, controls, figure), (other, _, copy) = chapter(), chapter()
    controls["size"].value, controls["kind"].label = 7, "Pair"
    controls["roll"].click()
    page._receive({"type": "link", "title": "Try"})
    tell(other, link=page.view["link"]["fragment"])
    assert ">7121<" in copy.value
    page._receive({"type": "reset", "title": "Try"})
    assert ">10<" in figure.value


def packed(content):
    return "fp=1.index." + base64.urlsafe_b64encode(zlib.compress(content)).decode()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (Link("index", HOUSE).fragment()[:-3], "cut off"),
        ("https://book.test/", "cut off"),
        ("fp=2.index.abc", "newer version"),
        (packed(b"[]"), "damaged"),
        (packed(b" " * 50_000_000), "damaged"),
    ],
    ids=["cut", "none", "newer", "shape", "huge"],
)
def test_a_bad_link_is_refused(text, message):
    with pytest.raises(InvalidInputError, match=message):
        Link.read(text)


def test_what_cannot_be_read_is_reported_and_the_rest_still_applies():
    view = tell(Page(), house=json.dumps(HOUSE.to_json()), units="{", link="fp=1.index.x")
    assert view["counts"] == "2 changes"
    assert [problem.split(" could")[0] for problem in view["problems"]] == [
        "Your saved units",
        "The link",
    ]


def test_links_and_house_rules_of_the_first_format_still_open():
    kinds = {"matrix": Matrix, "ability": Ability, "wounds": Wounds, "sight": SightSandbox}
    for sample in json.loads((SAMPLES / "links-1.json").read_text(encoding="utf-8")):
        page = Page()
        widget = page.show(kinds[sample["widget"]]())
        assert tell(page, link=sample["link"])["problems"] == []
        assert [result["value"] for result in widget.view["results"]] == sample["results"]
    house = (SAMPLES / "house-1.json").read_text(encoding="utf-8")
    assert HouseRules.read(json.loads(house)) == HOUSE
