"""The longest names that a reader may give do not widen a phone's page."""

import json

from flashpoint_engine.wargame.forces.own_units import stored_units, with_rows
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from tests.driving import PHONE, both_hosts_slow, control, settled

GUN = SAMPLE_ROSTER.weapon("Bejuin rifle").but(name="G" + "W" * 79)
TANK = SAMPLE_ROSTER.unit("Firebird half-track").but(
    name="T" + "W" * 79, faction="W" * 80, weapons=[GUN.name, "Sun lance"]
)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


@both_hosts_slow
def test_in_the_calculator_the_builder_and_a_battle(visit):
    reader = visit(phone=True)
    units = json.dumps(stored_units(with_rows([TANK], [GUN])))
    reader.page.goto(reader.url)
    reader.page.evaluate("(units) => localStorage.setItem('flashpoint.units', units)", units)

    page = reader.open("wargame-odds")
    wounds = page.locator(".fp-wounds").last
    label = f"{TANK.name} ({TANK.faction})"
    control(wounds, "attacker.unit").locator("select").select_option(label=label)
    assert fits(settled(wounds).page)
    wounds.get_by_role("button", name="Roll it").click()
    assert fits(settled(wounds).page)

    builder = reader.open("wargame-table").locator(".fp-muster").last
    for player in ("Player 1", "Player 2"):
        builder.get_by_role("button", name=f"· {player}").click()
        builder.get_by_label("Unit to add").select_option(value=TANK.name)
        builder.get_by_role("button", name="Add unit").click()
        assert fits(settled(builder).page)
    builder.get_by_role("button", name="Play this battle").click()
    page.get_by_role("button", name="Start the battle").click()
    page.locator(".fp-battle .fp-unit").first.wait_for()
    assert fits(page)
