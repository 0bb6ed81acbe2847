"""The whole wargame on one sheet, under the reader's rules."""

from collections.abc import Sequence

from markupsafe import Markup

from flashpoint_engine.core.words import percent
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.combat.firing import wound_need
from flashpoint_engine.wargame.combat.morale import morale_test
from flashpoint_engine.wargame.combat.rolls import Need
from flashpoint_widgets.ui.html import tag
from flashpoint_widgets.ui.parts import table

from ..book.wording import reference
from . import traits


def sheet(edition: Edition) -> Markup:
    def lines(numbers: str) -> Markup:
        return reference(edition, *numbers.split())

    rules = edition.rules.wargame
    sections = {
        "The turn": [lines("W1 W2 W3 W4 W5 W6 W7")],
        "Winning": [lines("W33")],
        "Units": [lines("W10 W11")],
        "Shooting": [lines("W12 W13 W14"), _wound_table(rules), lines("W15 W16 W17 W18")],
        "Sight and cover": [lines("W19 W20 W21")],
        "Close combat": [lines("W22 W23 W24 W25")],
        "Morale": [lines("W26"), _morale_table(rules), lines("W27 W28 W29")],
        "Vehicles": [lines("W30 W31 W32")],
    }
    if edition.every_trait:
        entries = (tag("div", traits.line(trait)) for trait in edition.every_trait)
        sections["Traits"] = [tag("div", entries, class_="fp-reference")]
    return tag(
        "div",
        (tag("section", tag("h2", title), body) for title, body in sections.items()),
        class_="fp-war-sheet fp-wide",
    )


def _wound_table(rules: WargameRules) -> Markup:
    gaps = {"<0": -1, "0": 0, "1": 1, "2": 2, "3": 3, "≥4": 4}
    cells = [(label, _high(wound_need(rules, 0, gap))) for label, gap in gaps.items()]
    return _strip("Defence + cover − Damage", "Gap", "Roll", cells)


def _morale_table(rules: WargameRules) -> Markup:
    cells = [(morale, percent(morale_test(rules, morale).holds)) for morale in (6, 7, 8, 10)]
    return _strip("Chance to pass", "Morale", "Holds", cells)


def _strip(caption: str, top: str, bottom: str, cells: Sequence[tuple[object, str]]) -> Markup:
    heads, values = zip(*cells, strict=True)
    return table(caption, [top, *heads], [[bottom, *values]], class_="fp-numbers")


def _high(need: Need) -> str:
    return need.words if need.certain else f"{need.number}{'+' * (need.number < need.sides)}"
