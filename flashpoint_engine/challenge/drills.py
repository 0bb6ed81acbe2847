"""Questions on Flashpoint challenges."""

from ..core.problems import Draw, Problem, amounts, citing, mixed, one_of
from ..core.steps import Step, Steps
from ..core.words import counted, signed
from . import explain
from .exchange import Bonus, Check, Effect, Roll, bonus_options, judge, resolve
from .rules import ACTIONS, Action, ChallengeRules
from .scene import (
    COSTS,
    SIDES,
    Scene,
    Side,
    apply,
    ending,
    open_scene,
    party_disposition,
    result_of,
)

_GOALS = (
    ("The ferry gets across", "The bandits take the cargo"),
    ("The council sends help", "The envoys are sent home"),
    ("The thief is caught", "The thief escapes with the seal"),
    ("The gate holds until dawn", "The raiders break in"),
)


def goals(rules: ChallengeRules, draw: Draw) -> Problem:
    named = dict(zip(SIDES, draw.pick(_GOALS), strict=True))
    winner = result_of(rules, draw.pick((-1, 1)))
    return Problem(
        f"The {winner} wins the scene. What does it get?",
        {f"The {side}'s goal": goal for side, goal in named.items()},
        one_of(
            winner,
            {
                "party": named["party"],
                "opposition": named["opposition"],
                "later": "Whatever it asks for, now that it has won",
            },
        ),
        (Step("C1", f"The {winner} named its prize before the first round, and gets that."),),
    )


def party_start(rules: ChallengeRules, draw: Draw) -> Problem:
    pcs, absent = draw.between(2, 5), draw.between(1, 2)
    scene = open_scene(rules, pcs, 0, 1)
    slips = (party_disposition(rules, count) for count in (pcs + absent, 0))
    return Problem(
        "What Disposition does the party start with?",
        {"Taking part": counted(pcs, "character"), "Elsewhere": counted(absent, "character")},
        amounts(draw, scene.party, *slips, pcs),
        citing(explain.opening_steps(rules, pcs, scene), "C2"),
    )


def opposition_start(rules: ChallengeRules, draw: Draw) -> Problem:
    pcs, (name, rating) = draw.between(2, 6), draw.pick(list(rules.ratings))
    scene = open_scene(rules, pcs, rating, 1)
    slips = party_disposition(rules, 0) + rating, scene.party, scene.party - rating
    return Problem(
        "What Disposition does the opposition start with?",
        {"Party": counted(pcs, "character"), "Challenge Rating": name.capitalize()},
        amounts(draw, scene.opposition, *slips),
        citing(explain.opening_steps(rules, pcs, scene), "C2", "C3"),
    )


def length(rules: ChallengeRules, draw: Draw) -> Problem:
    rounds = draw.between(3, 5)
    played = draw.between(1, rounds - 1)
    scene = opening = open_scene(rules, 4, 0, rounds)
    for _ in range(played):
        scene = apply(rules, scene, 0, 0)
    left = Step("C4", f"After {played}, that leaves {scene.rounds_left}, however long each took.")
    return Problem(
        "How many more rounds can the scene last?",
        {
            "Agreed": counted(rounds, "round"),
            "Played": f"{counted(played, 'round')}, covering {draw.between(2, 6)} hours of story",
        },
        mixed(draw, str(scene.rounds_left), str(rounds), "0", "As many as it takes to reach 0"),
        (*citing(explain.opening_steps(rules, 4, opening), "C4"), left),
    )


def check(rules: ChallengeRules, draw: Draw) -> Problem:
    # The better die has the worse modifier.
    top = draw.pick((rules.check_die, draw.between(rules.check_die // 2, rules.check_die)))
    lucky = Roll(top, draw.between(1, 5))
    skilled = Roll(max(top - draw.between(2, 5), 1), lucky.modifier + draw.between(2, 6))
    ours, theirs = draw.shuffled((lucky, skilled))
    actions = draw.pick(ACTIONS), draw.pick(ACTIONS)
    judged = judge(rules, ours.total, theirs.total)
    effect = resolve(rules, *actions, judged, "deal")
    steps = explain.exchange_steps(rules, actions, (ours.total, theirs.total), effect)
    return Problem(
        "Who wins this exchange?",
        {
            side.capitalize(): f"{action.title()}; rolls {roll.face}, with {signed(roll.modifier)}"
            for side, action, roll in zip(SIDES, actions, (ours, theirs), strict=True)
        },
        one_of(
            judged.winner,
            {"party": "The party", "opposition": "The opposition", None: "Neither: it is a tie"},
        ),
        citing(steps, "C5", "C6"),
    )


def _changes(party: int, opposition: int) -> str:
    return f"Party {explain.change_words(party)}, opposition {explain.change_words(opposition)}"


def _exchange(
    rules: ChallengeRules, draw: Draw, actions: tuple[Action, Action], lead: int
) -> tuple[dict[str, str], Check, Effect, Steps]:
    """An exchange in which the party's total is `lead` above the opposition's."""
    low = draw.between(6, 13)
    totals = low + max(lead, 0), low + max(-lead, 0)
    judged = judge(rules, *totals)
    facts = {
        side.capitalize(): f"{action.title()}, with a total of {total}"
        for side, action, total in zip(SIDES, actions, totals, strict=True)
    }
    options = bonus_options(rules, *actions, judged)
    bonus: Bonus | None = draw.pick(options) if options else None
    if len(options) > 1:
        facts["Given a choice"] = f"The winner prefers to {bonus}"
    effect = resolve(rules, *actions, judged, bonus)
    return facts, judged, effect, explain.exchange_steps(rules, actions, totals, effect)


def _result(rules: ChallengeRules, draw: Draw, margin: int) -> Problem:
    ours, theirs = draw.pick(ACTIONS), draw.pick(ACTIONS)
    facts, judged, effect, steps = _exchange(
        rules, draw, (ours, theirs), margin * draw.pick((1, -1))
    )
    winner = judged.winner or draw.pick(SIDES)
    slips = [
        resolve(rules, ours, theirs, Check(winner, critical=margin > 0), "deal"),
        resolve(rules, ours, theirs, Check(winner), "deal"),
        resolve(rules, theirs, ours, judged, "deal"),
        resolve(rules, ours, theirs, Check(explain.other(winner), judged.critical), "deal"),
    ]
    if not margin:
        slips[:0] = [Effect(change, change) for _, change in rules.ties]
    slips += [Effect(0, 0), Effect(-1, -1), Effect(1, 1)]
    return Problem(
        "What does this exchange do to the Dispositions?",
        facts,
        mixed(draw, *(_changes(*each[:2]) for each in (effect, *slips))),
        steps,
    )


def plain_win(rules: ChallengeRules, draw: Draw) -> Problem:
    return _result(rules, draw, draw.between(1, max(rules.critical_margin - 1, 1)))


def critical(rules: ChallengeRules, draw: Draw) -> Problem:
    return _result(rules, draw, rules.critical_margin + draw.between(0, 2))


def tie(rules: ChallengeRules, draw: Draw) -> Problem:
    return _result(rules, draw, 0)


def _scene(party: int, opposition: int, starts: tuple[int, int], rounds_left: int) -> Scene:
    return Scene(
        party=party,
        opposition=opposition,
        party_start=starts[0],
        opposition_start=starts[1],
        rounds_left=rounds_left,
    )


def healing(rules: ChallengeRules, draw: Draw) -> Problem:
    start = draw.between(8, 11)
    before = _scene(start - draw.between(0, 1), start - 2, (start, start), 2)
    facts, _, effect, steps = _exchange(rules, draw, ("fortify", "fortify"), draw.between(1, 4))
    after = apply(rules, before, *effect[:2])
    return Problem(
        "What is the party's Disposition after this exchange?",
        {"Before": f"The party has {before.party} of its starting {start}", **facts},
        amounts(draw, after.party, before.party + effect.party_change, start, before.party),
        (*steps, *explain.applied_steps(before, after, effect[:2])),
    )


def _standing(scene: Scene) -> dict[str, str]:
    return {
        "Party": f"{scene.party} left, of {scene.party_start}",
        "Opposition": f"{scene.opposition} left, of {scene.opposition_start}",
        "Rounds to go": str(scene.rounds_left or "None"),
    }


def _verdict(rules: ChallengeRules, scene: Scene) -> Problem:
    end = ending(rules, scene)
    going = Step("C11", "Neither side is out and there are rounds to play, so nobody has won yet.")
    return Problem(
        "How do things stand?",
        _standing(scene),
        one_of(
            end.result if end else None,
            {
                "party": "The party has won",
                "opposition": "The opposition has won",
                "draw": "It is a draw",
                None: "The scene goes on",
            },
        ),
        citing(explain.ending_steps(scene, end), "C11") if end else (going,),
    )


def early_finish(rules: ChallengeRules, draw: Draw) -> Problem:
    party, opposition = draw.shuffled((draw.between(0, 1), draw.between(2, 7)))
    return _verdict(rules, _scene(party, opposition, (9, 10), draw.between(1, 2)))


def last_round(rules: ChallengeRules, draw: Draw) -> Problem:
    # The opposition has always lost more, which is not what decides.
    party = draw.between(3, 7)
    return _verdict(rules, _scene(party, party + draw.between(-1, 1), (9, 12), 0))


def cost(rules: ChallengeRules, draw: Draw) -> Problem:
    start = draw.pick((8, 10, 12))
    left = draw.between(2, start - 1)
    winner: Side = draw.pick(SIDES)
    pair = left, draw.between(0, left - 1)
    party, opposition = pair if winner == "party" else pair[::-1]
    scene = _scene(party, opposition, (start, start + draw.pick((0, 2))), 0)
    end = ending(rules, scene)
    assert end
    assert end.cost
    return Problem(
        f"The {end.result} has won. At what cost?",
        _standing(scene),
        one_of(end.cost, {name: name.title() for name in COSTS}),
        explain.ending_steps(scene, end),
    )


DRILLS = {
    "challenge-scene": (goals, party_start, opposition_start, length),
    "challenge-exchange": (check, plain_win, critical, tie, healing),
    "challenge-ending": (early_finish, last_round, cost),
}
