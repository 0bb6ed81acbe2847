"""The standard questions of challenges, and what is read from their answers."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from ..core.game import Standard, StandardQuestion, from_rules, posed
from ..core.measures import Measure, detail, headline_chance
from .rules import ACTIONS, Ratings
from .scene import COSTS

PARTY = 4
ROUNDS = 3


def scene(name: str, rating: str = "moderate", **fields: Any) -> StandardQuestion:
    usual = {"pcs": PARTY, "rounds": ROUNDS, "rating": from_rules("ratings", rating)}
    return posed(name, "challenge", **usual | fields)


def exchange(
    name: str, party: str, opposition: str, lead: object, **fields: Any
) -> StandardQuestion:
    actions = {"party_action": party, "opposition_action": opposition, "bonus": "deal"}
    return posed(name, "exchange", **actions | fields, party_total=lead, opposition_total=0)


def _questions() -> Iterator[StandardQuestion]:
    for rating in Ratings.model_fields:
        yield scene(f"{rating.title()} scene, {ROUNDS} rounds", rating)
    yield scene(
        "Moderate scene, shortest usual length", rounds=from_rules("usual_rounds", "fewest")
    )
    yield scene("Moderate scene, longest usual length", rounds=from_rules("usual_rounds", "most"))
    yield scene("Moderate scene, 6 rounds", rounds=6)
    yield scene("Moderate scene, one character", pcs=1)
    yield scene("Severe scene, party at +4", "severe", party_modifier=4)
    yield scene("Low scene, opposition at +4", "low", opposition_modifier=4)
    plans: dict[str, Any] = {
        "party_plan": ["fortify"] * ROUNDS,
        "opposition_plan": ["advance"] * ROUNDS,
    }
    yield scene("Moderate scene, always Fortify against always Advance", **plans)
    for winner, loser in product(ACTIONS, ACTIONS):
        yield exchange(f"Party's {winner.title()} beats {loser.title()}", winner, loser, 1)
    yield exchange("Party's Advance beats Advance by 10", "advance", "advance", 10)
    for bonus in ("heal", "deal"):
        name = f"Party's Fortify beats Advance by 10, hoping to {bonus}"
        yield exchange(name, "fortify", "advance", 10, bonus=bonus)
    for party, opposition in ("fortify", "fortify"), ("fortify", "advance"), ("advance", "subvert"):
        yield exchange(f"{party.title()} ties with {opposition.title()}", party, opposition, 0)


def _entry(table: str, name: str, label: str) -> Measure:
    def get(answer: object) -> object:
        entries = getattr(answer, table)
        return None if entries is None else entries.get(name, 0)

    return Measure(f"{table}.{name}", label, "chance", get)


STANDARD = Standard(
    questions=tuple(_questions()),
    headings={"challenge": "Whole scenes", "exchange": "Single exchanges"},
    measures={
        "exchange": (
            detail("party_change", "Change to the party"),
            detail("opposition_change", "Change to the opposition"),
        ),
        "challenge": (
            headline_chance("win", "Party wins"),
            headline_chance("draw", "Draw"),
            headline_chance("loss", "Party loses"),
            detail("score", "Party's score (a draw counts half)", "chance"),
            *(_entry("party_costs", c, f"Party wins at {c.title()} cost") for c in COSTS),
            *(_entry("party_mix", a, f"Party should open with {a.title()}") for a in ACTIONS),
        ),
    },
)
