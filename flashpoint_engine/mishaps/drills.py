"""Questions on the Challenge System."""

from fractions import Fraction
from math import ceil, floor

from ..core.problems import Draw, Problem, amounts, citing, one_of
from ..core.steps import Step
from ..core.words import counted, listed
from .abilities import Character, sample_abilities
from .actor import Actor, tally
from .attempt import Attempt
from .contest import Contest
from .rules import MOST_SCORE, MishapsRules
from .scores import derived_score, level_of, levels, written


def derived(rules: MishapsRules, draw: Draw) -> Problem:
    ability = draw.pick(sample_abilities().derived)
    first = draw.between(1, 7)
    second = first + draw.pick((3, 4, 5, 7))
    score, step = derived_score(rules, first, second)
    mean = Fraction(first + second, 2)
    slips = map(Fraction, (first + second, ceil(mean), floor(mean), second))
    source = Step("M1", f"{ability.name} is derived from {listed(ability.primaries)}.")
    return Problem(
        f"{ability.name} comes from these two abilities. What is its Score?",
        dict(zip(ability.primaries, map(str, (first, second)), strict=True)),
        amounts(draw, score, *slips, words=written),
        (source, step),
    )


def level(rules: MishapsRules, draw: Draw) -> Problem:
    bands = levels(rules)
    edge = draw.pick(bands[1:5])
    score = draw.pick((edge.lowest, edge.highest or edge.lowest))
    found = level_of(rules, score)
    first = max(bands.index(found) - draw.between(1, 2), 0)
    return Problem(
        f"What Level is a Score of {score}?",
        {},
        one_of(found, {band: band.name for band in bands[first : first + 4]}),
        (Step("M3", f"{found.name} covers {found.span}: {found.roughly}."),),
    )


def player_scores(rules: MishapsRules, draw: Draw) -> Problem:
    abilities, allowed = sample_abilities(), rules.player_scores
    names = [ability.name for ability in abilities.primary]
    asked = draw.shuffled(names)[:3]
    high = min(allowed.highest + draw.between(0, 2), MOST_SCORE)
    picked = allowed.lowest, draw.between(allowed.lowest, allowed.highest), high
    scores = dict(zip(asked, draw.shuffled(picked), strict=True))
    sheet = Character(name="Sam", scores=tuple(scores.get(n, allowed.lowest) for n in names))
    barred = sheet.barred(rules, abilities)
    verdict = f"{barred[0]} is outside that" if barred else "all three are within that"
    span = f"A player character's Scores run from {allowed.lowest} to {allowed.highest}"
    return Problem(
        "Which of these Scores is not allowed for a player character?",
        {name: str(score) for name, score in scores.items()},
        one_of(barred, {**{(name,): name for name in asked}, (): "None: all are allowed"}),
        (Step("M4", f"{span}, and {verdict}."),),
    )


def total(rules: MishapsRules, draw: Draw) -> Problem:
    score = draw.between(2, 9)
    advantages = tuple(draw.shuffled(rules.advantage_steps.sizes[:3])[: draw.between(1, 2)])
    actor = Actor(score=score, advantages=advantages, upshifts=1)
    right = tally(rules, actor)
    shifted, helped = (
        tally(rules, a).value for a in (actor.but(advantages=()), actor.but(upshifts=0))
    )
    return Problem(
        "What is the character's total?",
        {
            "Score": str(score),
            "Advantages": listed(f"+{size}" for size in advantages),
            "Shifts": "One Upshift",
        },
        amounts(draw, right.value, shifted + helped - score, helped, helped + 1, words=written),
        right.steps,
    )


def needed(rules: MishapsRules, draw: Draw) -> Problem:
    challenge, shifts = draw.between(3, 9), draw.between(1, 3)
    attempt = Attempt(score=1, challenge=challenge, downshifts=shifts)
    answer = attempt.answer(rules)
    once = attempt.but(downshifts=1).answer(rules).needed
    return Problem(
        "What is the lowest total that succeeds?",
        {"Challenge Score": str(challenge), "Shifts": counted(shifts, "Downshift")},
        amounts(
            draw, answer.needed, once * shifts, answer.needed + 1, challenge + shifts, challenge
        ),
        (*answer.difficulty.steps, Step("M9", f"A total of {answer.needed} is just enough.")),
    )


def _payments(rules: MishapsRules, never: str) -> dict[int | None, str]:
    return {**{g: f"{g} Grit" if g else "No Grit at all" for g in rules.grit.payments}, None: never}


def cheapest(rules: MishapsRules, draw: Draw) -> Problem:
    actor = Actor(score=draw.between(3, 8))
    reached = tally(rules, actor.but(grit=draw.pick(rules.grit.payments))).value
    attempt = Attempt(score=actor.score, challenge=int(reached) + draw.between(0, 1))
    grit = attempt.answer(rules).cheapest_grit
    paid = attempt.but(grit=rules.grit.payments[-1] if grit is None else grit).answer(rules)
    prices = rules.grit
    offer = f"One Upshift costs {prices.one_upshift} Grit, and two cost {prices.two_upshifts}."
    return Problem(
        "What is the least that the character can pay and succeed?",
        {"Score": f"{actor.score:g}", "Challenge Score": str(attempt.challenge)},
        one_of(grit, _payments(rules, "No payment is enough")),
        (Step("M8", offer), *citing(paid.steps, "M7", "M8", "M9")),
    )


def _described(actor: Actor) -> str:
    extras = [f"an Advantage of +{size}" for size in actor.advantages]
    extras += ["a Downshift"] * actor.downshifts
    extras += [f"{actor.grit} Grit paid"] if actor.grit else []
    return f"Score {actor.score:g}" + (f", with {listed(extras)}" if extras else "")


def _sides(contest: Contest) -> dict[str, str]:
    return {"Initiator": _described(contest.initiator), "Defender": _described(contest.defender)}


def _winner(rules: MishapsRules, first: Actor, second: Actor) -> Problem:
    contest = Contest(initiator=first, defender=second)
    answer = contest.answer(rules)
    return Problem(
        "Nobody raises. Who wins the Contest?",
        _sides(contest),
        one_of(
            answer.winner,
            {"initiator": "The initiator", "defender": "The defender", "stalemate": "Neither"},
        ),
        answer.steps,
    )


def close_contest(rules: MishapsRules, draw: Draw) -> Problem:
    score, advantage = draw.between(3, 8), draw.pick(rules.advantage_steps.sizes[:3])
    helped = Actor(score=score, advantages=(advantage,))
    rival = Actor(score=min(score + advantage + draw.pick((0, 0, 1, -1)), MOST_SCORE))
    return _winner(rules, *draw.shuffled((helped, rival)))


def shifted_contest(rules: MishapsRules, draw: Draw) -> Problem:
    score = draw.between(3, 6)
    hindered = Actor(score=2 * score + draw.pick((-2, -1, 1)), downshifts=1)
    return _winner(rules, *draw.shuffled((hindered, Actor(score=score))))


def raising(rules: MishapsRules, draw: Draw) -> Problem:
    score = draw.between(2, 5)
    lead = Actor(score=score + draw.between(1, 5), grit=draw.pick(rules.grit.payments[:2]))
    contest = Contest(initiator=lead, defender=Actor(score=score))

    def wins(grit: int) -> bool:
        return contest.paying("defender", grit).answer(rules).winner == "defender"

    grit = next(filter(wins, rules.grit.payments), None)
    shown = rules.grit.payments[-1] if grit is None else grit
    return Problem(
        "The initiator will pay no more. What is the least that the defender can pay and win?",
        _sides(contest),
        one_of(grit, _payments(rules, "No payment is enough")),
        contest.paying("defender", shown).answer(rules).steps,
    )


DRILLS = {
    "mishaps-abilities": (derived, level, player_scores),
    "mishaps-attempts": (total, needed, cheapest),
    "mishaps-contests": (close_contest, shifted_contest, raising),
}
