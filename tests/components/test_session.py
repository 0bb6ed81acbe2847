import pytest
from pydantic import Field

from flashpoint_engine import HouseRules, InvalidInputError, Morale
from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.core.words import percent
from flashpoint_widgets import Matrix
from flashpoint_widgets.runtime.session import Session
from flashpoint_widgets.runtime.spec import Spec, View
from flashpoint_widgets.ui import controls
from flashpoint_widgets.ui.html import tag, with_links


class Inputs(Model):
    morale: Whole = Field(3, ge=1, le=12)


def view(inputs, edition, show):
    answer = Morale(morale=inputs.morale).answer(edition.rules.wargame)
    slider = controls.slider("morale", "Morale", inputs.morale, 1, 12)
    holds = {"Holds": percent(answer.holds)}
    return View(answer.summary, holds, answer.steps, {"unit": [slider]}, ["wargame.morale_dice"])


def crash(inputs, edition, arguments):
    raise OSError(__file__)


SPEC = Spec("nerve", "Nerve", "wargame", Inputs, view, ("unit",), {"crash": crash})


def test_a_switch_flips_on_the_spot_and_reset_puts_it_back():
    session = Session(SPEC)
    flipped = session.receive({"type": "set", "changes": {"switch:wargame.morale_dice": "d12"}})
    assert flipped["results"] == [{"label": "Holds", "value": "25%", "original": "8.3%"}]
    assert session.receive({"type": "reset"})["results"][0]["value"] == "8.3%"


@pytest.mark.parametrize(
    ("message", "error"),
    [
        ({"type": "set", "changes": {"morale": 99}}, "Morale: must be a whole number from 1"),
        ({"type": "set", "changes": {"morale.x.y": 1}}, "no input is called"),
        (
            {"type": "set", "changes": {"switch:wargame.morale_dice": "d4"}},
            "Morale is tested on: must be one of",
        ),
        ({"type": "set", "changes": {"morale": "9" * 5_000_000}}, "too large"),
        ({"type": "act", "name": "fly", "arguments": {}}, "no action is called"),
        ({"type": "act", "name": "crash", "arguments": {}}, "nothing was changed"),
        ({"type": "resume", "saved": 3}, "damaged"),
        ({"type": "dance"}, "no known kind"),
        ([], "not a table"),
    ],
)
def test_a_bad_message_is_refused_and_loses_nothing(message, error):
    session = Session(SPEC, {"morale": 7})
    answer = session.receive(message)
    assert error in answer["error"]
    assert __file__ not in str(answer)
    assert session.state.inputs.morale == 7


def test_saved_inputs_open_in_another_session():
    first, second = Session(SPEC), Session(SPEC)
    first.set({"morale": 9, "switch:wargame.morale_dice": "d12"})
    second.open(first.view["saved"])
    assert second.view == first.view


def test_a_session_follows_the_readers_rules():
    session = Session(SPEC)
    session.follow(HouseRules.read({"wargame.morale_dice": "d12"}))
    assert session.view["results"][0]["value"] == "25%"


def test_a_cut_down_form_has_only_what_it_names():
    shown = Session(SPEC, show=["steps"]).view
    assert (shown["controls"], shown["switches"]) == ({"unit": []}, [])
    assert "W26" in shown["steps"]


def test_a_misspelt_keyword_or_part_raises():
    with pytest.raises(InvalidInputError, match="did you mean 'morale'"):
        Session(SPEC, {"moral": 3})
    with pytest.raises(InvalidInputError, match="did you mean 'steps'"):
        Session(SPEC, show=["step"])


def test_the_browser_cannot_set_the_view():
    widget = Matrix()
    widget.set_state({"view": {"summary": "forged"}})
    assert widget.view["summary"] == widget.summary != "forged"


def test_text_stays_text():
    assert tag("p", "<b>", title='"') == '<p title="&#34;">&lt;b&gt;</p>'
    assert with_links("<i> W14 W99").startswith('&lt;i&gt; <a class="fp-rule-link" href="wargame-')
    assert with_links("<i> W14 W99").endswith("</a> W99")
