"""The engine against slow, obvious references, and at ten times the usual size."""

from functools import partial
from math import isclose

from icepool import Die

from flashpoint_engine import Challenge, Edition, Melee, Shooting, Sight, ask
from flashpoint_engine.rules import BOOK_RULES
from tests.engine.challenge.reference import slow_score

from .rows import Row, cold_ms


def volley(models: int, targets: int) -> Shooting:
    """Two shots a model, each of which wounds one time in four."""
    return Shooting(
        shooter={"models": models, "accuracy": 3},
        weapon={"shots": 2, "damage": 4, "effective_range": 12, "max_range": 24},
        distance=10,
        target={"models": targets, "hit_points": 1, "defence": 4, "morale": 7},
    )


def fight(models: int) -> Melee:
    side = {"models": models, "hit_points": 2, "defence": 4, "morale": 8}
    side |= {"strikes": 2, "combat_skill": 3, "attack": 4}
    return Melee(attacker=side, defender=side)


def look(pieces: int) -> Sight:
    corners = ((0, 0), (0.2, 0), (0.2, 0.3), (0, 0.3))
    places = ((2 + n % 30, n // 30 * 0.7 - 0.4) for n in range(pieces))
    return Sight(
        viewer={"x": 0, "y": 0, "radius": 0.5, "facing": 0},
        target={"x": 36, "y": 0, "radius": 0.5},
        terrain=[
            {"cover": "light", "points": [(x + dx, y + dy) for dx, dy in corners]}
            for x, y in places
        ],
    )


def _solving(pcs: int, rating: int, rounds: int, times: int) -> Row:
    question, rules = Challenge(pcs=pcs, rating=rating, rounds=rounds), BOOK_RULES.challenge
    reference = partial(slow_score, rules, question.scene(rules))
    assert isclose(ask(question).score, reference(), abs_tol=1e-7)
    work = f"solving a challenge: {pcs} PCs, rating {rating}, {rounds} rounds"
    return Row(work, "ms", cold_ms(partial(ask, question)), cold_ms(reference, 3), times)


def _shots(targets: int) -> Row:
    def plain():
        # A new die each time, as icepool caches its sums on the die.
        return 200 @ Die({0: 3, 1: 1})

    question = volley(100, targets)
    assert ask(question).casualties.mean() == plain().clip(0, targets).mean()
    work = f"exact odds of 200 shots at {targets} models"
    return Row(work, "ms", cold_ms(partial(ask, question)), cold_ms(plain), 20)


def _shots_with_traits(targets: int) -> Row:
    def plain():
        die = Die(range(1, 7))
        hits = die.reroll([4, 5, 6], depth=1).map({1: 2, 2: 1, 3: 1, 4: 0, 5: 0, 6: 0})
        unsaved = Die({0: 1, 1: 1}) @ Die({0: 1, 1: 2})
        return 200 @ (hits @ unsaved).simplify()

    keen = [{"roll": "hit", "reroll": "failures"}, {"extra_hits": 1, "faces": [1]}]
    traits = [{"name": "Keen", "effects": keen}, {"name": "Tough", "effects": [{"save": 5}]}]
    rules, question = Edition.read({"traits": traits}), volley(100, targets)
    question = question.but(
        shooter=question.shooter.but(traits=["Keen"]), target=question.target.but(traits=["Tough"])
    )
    assert ask(question, rules).casualties.equals(plain().clip(0, targets), simplify=True)
    work = f"200 shots with a re-roll, extra hits and a save, at {targets} models"
    return Row(work, "ms", cold_ms(partial(ask, question, rules)), cold_ms(plain), 20)


def rows():
    yield _solving(4, 2, 4, 50)
    yield _solving(6, 4, 10, 150)
    yield _shots(15)
    yield _shots(200)
    yield _shots_with_traits(15)
    yield _shots_with_traits(200)
    tenfold = {
        "a challenge of 40 PCs and 30 rounds": Challenge(pcs=40, rating=2, rounds=30),
        "200 shots at 100 models": volley(100, 100),
        "2,000 shots at 1,000 models": volley(1000, 1000),
        "a fight of 60 against 60": fight(60),
        "sight through 300 terrain pieces": look(300),
    }
    for work, question in tenfold.items():
        yield Row(f"large: {work}", "ms", cold_ms(partial(ask, question)))
