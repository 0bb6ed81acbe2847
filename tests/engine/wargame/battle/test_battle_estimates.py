"""The computer's guesses take their numbers from the rules."""

import pytest

from flashpoint_engine.wargame.battle.opponent.outlook import Outlook
from flashpoint_engine.wargame.battle.opponent.spots import Spot
from tests.engine.wargame.battle.table import Table, line


def outlook(red, blue, **rules):
    table = Table([red], [blue], rules=rules).to("movement")
    return Outlook(table.rules, table.state)


@pytest.mark.parametrize("base", [0.5, 1, 2])
def test_it_counts_on_a_shot_only_where_the_bases_are_in_range(base):
    reach = Table([line("A", 5)], [line("B", 9)])["A"].figures[0].weapons[0].max_range
    for slack, in_range in (-0.1, True), (0.1, False):
        seen = outlook(line("A", 5), line("B", 5 + reach + base + slack), base_size=base, turns=1)
        ours = seen.piece("A")
        assert (Spot(seen, ours, ours.centre).gains(ours.posture)[0] > 0) == in_range


def test_a_vehicle_is_as_wide_as_its_hull():
    tank = outlook({"unit": "Tunnel crawler", "name": "A", "at": [(8, 8)]}, line("B", 30)).piece(
        "A"
    )
    assert tank.breadth == tank.shape.width / 2
