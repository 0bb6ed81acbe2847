from itertools import product

import pytest

from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.runtime.spec import Show
from flashpoint_widgets.ui.prose import plain

SPEC = spec_of("needed")


def table(attacker, target, edition=BOOK_EDITION, **more):
    sides = {"attacker": attacker, "target": target}
    given = {key: {"unit": side} if isinstance(side, str) else side for key, side in sides.items()}
    return plain(SPEC.view(SPEC.inputs.read(given | more), edition, Show()).data["table"])


@pytest.mark.parametrize(
    ("attacker", "target", "more", "row"),
    [
        ("Ashwalkers", "Legionaries", {"cover": "light"}, "rifle to 12″ 2 1–3 5+"),
        ("Ashwalkers", "Legionaries", {"range": "long"}, "rifle to 18″ 1 1–2 4+"),
        ({"unit": "Grunt", "stance": "prone"}, "Evtocarni", {}, "rifle to 12″ 1 1–3 always"),
        ("Lancers", "Grunt", {"moved": True}, "0 cannot fire W10"),
        ("Saborai", "Evtocarni", {}, "striking 2 1–3 always"),
        ("Saborai", "Evtocarni", {}, "striking back 4 1–4 4+"),
        ("Ashwalkers", "Dominion grav tank", {}, "rifle to 12″ 2 1–3 never"),
        ("Seam breakers", "Dominion grav tank", {"side": "side"}, "4–5 immobilises, 6 wrecks"),
    ],
)
def test_the_dice_needed(attacker, target, more, row):
    assert row in table(attacker, target, **more)


def test_it_follows_house_rules():
    house = BOOK_EDITION.with_changes({"wargame.cover.light_bonus": 3})
    assert "rifle to 12″ 2 1–3 6" in table("Ashwalkers", "Legionaries", house, cover="light")


def test_every_pair_of_units_has_a_row_whatever_was_set_for_the_last():
    names = [unit.name for unit in BOOK_EDITION.roster.units]
    state = {"stance": "prone", "order": "mow_em_down"}
    for pair in product(names, repeat=2):
        sides = ({"unit": name, **state} for name in pair)
        assert "″" in table(
            *sides, moved=True, suppressed=True, range="long"
        ) or "striking" in table(*pair)
