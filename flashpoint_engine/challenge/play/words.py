"""A scene in play, told in words."""

from flashpoint_engine.core.steps import Steps
from flashpoint_engine.core.words import counted, figure, signed

from .. import explain
from ..rules import ChallengeRules
from ..scene import COST_MEANINGS, SIDES, Ending
from .ready import ReadyScene
from .record import Play, Setup, Turn


def title(setup: Setup) -> str:
    return setup.name.strip() or "An unnamed scene"


def terms(rules: ChallengeRules, setup: Setup) -> str:
    scene = setup.opening(rules)
    return (
        f"{counted(setup.pcs, 'character')}, {setup.rating} rating, "
        f"{counted(setup.rounds, 'round')}. Disposition {scene.party} against {scene.opposition}."
    )


def check_words(turn: Turn) -> str:
    if turn.check is None or turn.check.winner is None:
        return "The check is tied"
    return f"The {turn.check.winner} wins the check" + " with a critical" * turn.check.critical


def winner_words(end: Ending) -> str:
    return "A draw" if end.cost is None else f"The {end.result} wins, at a {end.cost.title()} cost"


def cost_words(end: Ending) -> str:
    if end.cost is None:
        return "The sides compromise, and each gets part of what it wanted."
    return f"{end.cost.title()} means {COST_MEANINGS[end.cost]}."


def turn_steps(rules: ChallengeRules, turn: Turn) -> Steps:
    if not (turn.rolls and turn.effect and turn.after):
        return ()
    totals = turn.rolls[0].total, turn.rolls[1].total
    return (
        *explain.exchange_steps(rules, turn.round.actions, totals, turn.effect),
        *explain.applied_steps(turn.before, turn.after, turn.effect[:2], only_cut_short=True),
    )


def result_words(turn: Turn) -> str:
    """What a finished round did, with the reason if a Disposition stopped short of it."""
    if not (turn.effect and turn.after):
        return ""
    short = explain.applied_steps(turn.before, turn.after, turn.effect[:2], only_cut_short=True)
    return " ".join([f"{explain.net_words(turn.effect)}.", *(step.text for step in short)])


def turn_lines(turn: Turn) -> list[str]:
    lines = []
    for place, side in enumerate(SIDES):
        move = getattr(turn.round, side)
        skill = f" with {move.skill.strip()}" if move.skill.strip() else ""
        line = f"{side.title()}: {move.action.title()}{skill} ({signed(move.modifier)})"
        if turn.rolls:
            line += f", rolls {turn.rolls[place].face} for {figure(turn.rolls[place].total)}"
        lines.append(f"{line}.")
    if turn.effect and turn.after:
        spent = f", spent on {turn.round.bonus}" if turn.round.bonus else ""
        lines.append(f"{check_words(turn)}{spent}: {result_words(turn)}")
        lines.append(f"Disposition {turn.after.party} against {turn.after.opposition}.")
    return lines


def log(play: Play, ready: ReadyScene | None = None) -> str:
    """The whole scene so far, as plain text."""
    setup = play.setup
    goals = {side: getattr(setup, f"{side}_goal").strip() for side in SIDES}
    named = [f"The {side}'s goal: {goal}" for side, goal in goals.items() if goal]
    blocks = [[title(setup), *named, terms(play.rules, setup)]]
    if play.rules != ChallengeRules():
        blocks[0].append("Played under house rules.")
    blocks += [[f"Round {n}", *turn_lines(turn)] for n, turn in enumerate(play.turns, 1)]
    if end := play.ending:
        story = [ready.outcome(end)] if ready else []
        blocks.append([f"{winner_words(end)}. {cost_words(end)}", *story])
    return "\n\n".join("\n".join(block) for block in blocks)
