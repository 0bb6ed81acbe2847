"""Each preset repairs what it says, and the book's rules have that fault."""

from itertools import product

import pytest

from flashpoint_engine import Challenge, HouseRules, ask
from flashpoint_engine.comparison import alerts, impact_of
from flashpoint_engine.presets import presets
from flashpoint_engine.wargame.standard import fight, volley

BOOK = HouseRules()


def scenes(rules, lengths=(2, 3, 4)):
    grid = product(range(-1, 5), lengths)
    return [ask(Challenge(pcs=4, rating=rating, rounds=n), rules) for rating, n in grid]


def opening_share(rules, action):
    answers = scenes(rules)
    return sum(a.party_mix[action] + a.opposition_mix[action] for a in answers) / len(answers) / 2


def holds(preset, kind):
    return {alert.holds for alert in alerts(BOOK, preset) if alert.kind == kind}


@pytest.mark.parametrize("preset", presets().values(), ids=list(presets()))
def test_a_preset_says_why_and_survives_a_download(preset, tmp_path):
    assert preset.name
    assert preset.why.endswith(".")
    (tmp_path / "house.toml").write_text(preset.to_toml(), "utf-8")
    assert HouseRules.load(tmp_path / "house.toml") == preset != BOOK


def test_fortify_bites_back():
    preset = presets()["fortify-bites-back"]
    assert opening_share(BOOK, "fortify") < 0.1
    assert opening_share(preset, "fortify") > 0.5
    assert opening_share(preset, "subvert") > 0.2 > opening_share(preset, "advance")


def test_subvert_is_a_gamble():
    preset = presets()["subvert-is-a-gamble"]
    assert holds(preset, "mirror_actions") == {"a"}
    assert min(opening_share(preset, action) for action in ("advance", "subvert")) > 0.25


@pytest.mark.parametrize("rounds", [2, 3])
def test_victory_has_a_price(rounds):
    preset = presets()["victory-has-a-price"]
    before, after = scenes(BOOK, [rounds]), scenes(preset, [rounds])
    for cost in ("major", "severe"):
        assert max(answer.party_costs.get(cost, 0) for answer in before) == 0
        assert max(answer.party_costs.get(cost, 0) for answer in after) > 0.02
    assert holds(preset, "unreachable_cost") == {"a"}
    assert [a.win for a in after] == pytest.approx([a.win for a in before])


def test_sitting_ducks():
    def losses(question):
        impact = impact_of(question, BOOK, presets()["sitting-ducks"])
        return impact.shifts[0].a, impact.shifts[0].b

    standing, _ = losses(volley(""))
    book, preset = losses(volley("", stance="prone", order="mow_em_down"))
    assert book < standing == preset
    ready, _ = losses(fight(""))
    book, preset = losses(fight("", {"order": "mow_em_down"}))
    assert book == ready < preset


def test_lucky_blows():
    preset = presets()["lucky-blows"]
    assert holds(preset, "deadlock") == {"a"}
    losses = impact_of(fight("", {"defence": 100}, attack=0), BOOK, preset).shifts[0]
    assert losses.a == 0 < losses.b
