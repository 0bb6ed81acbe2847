"""The standard questions of the Challenge System, and what is read from their answers."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from ..core.game import Standard, StandardQuestion, from_rules, posed
from ..core.measures import Measure, detail
from .rules import AdvantageSteps, Levels, MishapsRules


def _questions() -> Iterator[StandardQuestion]:
    def attempt(name: str, challenge: int, **actor: Any) -> StandardQuestion:
        return posed(f"{name}, Challenge {challenge}", "attempt", challenge=challenge, **actor)

    yield attempt("Derived from Scores 5 and 6", 6, primaries=(5, 6))
    for end, challenge in ("lowest", 2), ("highest", 16):
        yield attempt(f"A player's {end} Score", challenge, score=from_rules("player_scores", end))
    for level in Levels.model_fields:
        start = getattr(MishapsRules().levels, level)
        yield attempt(f"Score {start}", start, score=start)
        yield attempt(f"Score {start - 1}", start, score=start - 1)
    for step in AdvantageSteps.model_fields:
        sizes = lambda rules, step=step: [getattr(rules.advantage_steps, step)]  # noqa: E731
        yield attempt(f"Score 5 with the {step} size of Advantage", 8, score=5, advantages=sizes)
    yield attempt("Score 5 with Advantages of +1 and +3", 9, score=5, advantages=(1, 3))
    yield attempt("Score 5 with an Upshift", 10, score=5, upshifts=1)
    yield attempt("Score 10 with a Downshift", 5, score=10, downshifts=1)
    yield attempt("Score 6 with an Upshift and a Downshift", 7, score=6, upshifts=1, downshifts=1)
    yield attempt(
        "Score 5 buying two Upshifts", 20, score=5, grit=from_rules("grit", "two_upshifts")
    )
    six = {"score": 6}
    yield posed("Contest of 6 against 6", "contest", initiator=six, defender=six)
    lifted = {"score": 4, "upshifts": 1}
    yield posed("Contest of 4 with an Upshift against 6", "contest", initiator=lifted, defender=six)


def _cheapest_grit(answer: Any) -> str:
    return "none is enough" if answer.cheapest_grit is None else str(answer.cheapest_grit)


STANDARD = Standard(
    questions=tuple(_questions()),
    headings={"attempt": "Attempts", "contest": "Contests"},
    measures={
        "attempt": (
            Measure("success", "Succeeds", "word", attrgetter("success"), headline=True),
            detail("total", "Total"),
            detail("needed", "Total needed"),
            Measure("level", "Level of the total", "word", lambda a: a.level.title()),
            Measure("cheapest_grit", "Least Grit that succeeds", "word", _cheapest_grit),
        ),
        "contest": (
            Measure("winner", "Winner", "word", attrgetter("winner"), headline=True),
            detail("initiator_total", "Initiator's total"),
            detail("defender_total", "Defender's total"),
        ),
    },
    # A question is given the Grit that is paid, whatever the pool, and its Scores ready made.
    unmeasured=("mishaps.grit.pool", "mishaps.budget"),
)
