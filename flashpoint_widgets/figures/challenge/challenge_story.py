"""The last ferry: one chase, played by the engine with scripted dice, and small things to try."""

from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from flashpoint_engine.challenge import (
    SIDES,
    Action,
    ChallengeRules,
    Effect,
    Roll,
    Scene,
    Side,
    apply,
    best_play,
    ending,
    explain,
    judge,
    open_scene,
    resolve,
    roll_check,
)
from flashpoint_engine.challenge.exchange import check_ways
from flashpoint_engine.core.chance.dice import ScriptedDice, SeededDice
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.steps import Steps
from flashpoint_engine.core.words import counted, percent, signed
from flashpoint_engine.edition import Edition
from flashpoint_widgets.components.challenge.matrix import drawings
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.charts import Bar, bars
from flashpoint_widgets.ui.html import join, tag


class _Beat(NamedTuple):
    """What the table says and rolls. What comes of it is for the engine to tell."""

    title: str
    telling: str
    actions: tuple[Action, Action]
    faces: tuple[int, int]


class _Played(NamedTuple):
    beat: _Beat
    before: Scene
    rolls: tuple[Roll, Roll]
    effect: Effect
    after: Scene


_CHARACTERS, _MODIFIERS = 4, (7, 6)
_BEATS = (
    _Beat(
        "the fish market",
        "Bram puts his shoulder down and leads the others straight through the stalls. The "
        "sergeant sends two of her watch round by an alley, to shout false directions.",
        ("advance", "subvert"),
        (11, 7),
    ),
    _Beat(
        "the rope walk",
        "Isolde hangs her cloak on a post as a decoy. The sergeant simply orders everyone to run.",
        ("subvert", "advance"),
        (3, 16),
    ),
    _Beat(
        "the chandler's shop",
        "Odo bars the door so that everyone can catch their breath. The watch takes a bench to "
        "it. Odo's player says that any critical will go to deal.",
        ("fortify", "advance"),
        (17, 5),
    ),
    _Beat(
        "the quay",
        "The ferry's bell is ringing. Wren sprints for the gangplank with the ledger, and the "
        "watch sprints too.",
        ("advance", "advance"),
        (9, 10),
    ),
)
GOALS = {
    "A chase": (
        "reach the last ferry with the ledger.",
        "take the ledger back before it leaves the city.",
    ),
    "A debate": (
        "persuade the council to open the granaries.",
        "have the party barred from the council for good.",
    ),
    "A siege": (
        "hold the abbey until the relief column arrives.",
        "break in and carry off the relic.",
    ),
    "A storm": ("bring the ship into port on time.", "drive the ship onto an unknown shore."),
}
_TELLINGS: dict[str, dict[Action, str]] = {
    "A chase": {
        "advance": "Take the shortest way, whatever is in it.",
        "fortify": "Duck into a doorway and let the stragglers catch up.",
        "subvert": "Send an empty cart rattling down the other street.",
    },
    "A debate": {
        "advance": "Lay out the evidence and demand a vote.",
        "fortify": "Answer the charges calmly, and remind your friends why they came.",
        "subvert": "Ask, innocently, who owns the granaries.",
    },
    "A siege": {
        "advance": "Ride out at dawn and burn the ladders.",
        "fortify": "Shore up the gate and tend the wounded.",
        "subvert": "Stand empty helmets along the wall.",
    },
    "A storm": {
        "advance": "Keep every sail up and run before the wind.",
        "fortify": "Heave to and work the pumps.",
        "subvert": "Slip behind an island and cheat the worst of it.",
    },
}


def _opening(rules: ChallengeRules, rounds: int = len(_BEATS)) -> Scene:
    return open_scene(rules, _CHARACTERS, rules.ratings.moderate, rounds, *_MODIFIERS)


def _play(rules: ChallengeRules) -> list[_Played]:
    scene, played = _opening(rules), []
    for beat in _BEATS:
        if scene.over:
            break
        dice = ScriptedDice(min(face, rules.check_die) for face in beat.faces)
        rolls = roll_check(rules, scene, dice)
        effect = resolve(rules, *beat.actions, judge(rules, rolls[0].total, rolls[1].total), "deal")
        after = apply(rules, scene, effect.party_change, effect.opposition_change)
        played.append(_Played(beat, scene, rolls, effect, after))
        scene = after
    return played


def _round(rules: ChallengeRules, number: int) -> tuple[_Played, Steps]:
    played = _play(rules)
    if number > len(played):
        raise InvalidInputError(f"The chase is over after {counted(len(played), 'round')}.")
    turn = played[number - 1]
    totals = turn.rolls[0].total, turn.rolls[1].total
    return turn, explain.exchange_steps(rules, turn.beat.actions, totals, turn.effect)


def _only(steps: Steps, *rules: str) -> Markup:
    return parts.steps(step for step in steps if step.rule in rules)


def goals(edition: Edition, scene: str) -> Markup:
    return join(
        tag(
            "p",
            tag("b", f"If the {side} wins,"),
            f" it will {goal}",
            class_=f"fp-goal fp-tone-{drawings.TONES[side]}",
        )
        for side, goal in zip(SIDES, GOALS[scene], strict=True)
    )


def tellings(edition: Edition, scene: str) -> Markup:
    rows = ((action.title(), telling) for action, telling in _TELLINGS[scene].items())
    return parts.table(f"The three actions in {scene.lower()}", ["Action", "The party might"], rows)


def ferry_goals(edition: Edition) -> Markup:
    return parts.example("The last ferry", goals(edition, "A chase"))


def ferry_opening(edition: Edition, rule: str) -> Markup:
    rules = edition.rules.challenge
    scene = _opening(rules)
    title, telling = {
        "C2": ("Four on the run", "Bram, Isolde, Odo and Wren are all in the chase."),
        "C3": ("The harbour watch", "The watch knows these streets, so the GM rates it moderate."),
        "C4": ("Four streets to the water", "The table gives each stretch of the route one round."),
    }[rule]
    return parts.example(
        title,
        tag("p", telling, class_="fp-telling"),
        _only(explain.opening_steps(rules, _CHARACTERS, scene), rule),
        rule == "C4" and drawings.tracks(scene),
    )


def ferry_round(edition: Edition, number: int, upto: str = "C10") -> Markup:
    """One round of the chase. `upto` C5 stops at the reveal, and C6 at the check."""
    rules = edition.rules.challenge
    turn, steps = _round(rules, number)
    title, telling = (
        f"Round {number}: {turn.beat.title}",
        tag("p", turn.beat.telling, class_="fp-telling"),
    )
    dice = drawings.rolled(rules, turn.rolls)
    if upto == "C5":
        return parts.example(title, telling, _only(steps, "C5"))
    if upto == "C6":
        skills = (
            f"Bram rolls Athletics at {signed(turn.before.party_modifier)}. The sergeant rolls "
            f"Deception at {signed(turn.before.opposition_modifier)}."
        )
        return parts.example(
            f"Round {number}: the dice",
            tag("p", skills, class_="fp-telling"),
            dice,
            _only(steps, "C6"),
        )
    tracks = drawings.tracks(turn.before, turn.after)
    if upto == "C7":
        return parts.example(f"Round {number}: the result", parts.steps(steps[1:]), tracks)
    return parts.example(title, telling, dice, parts.steps(steps), tracks)


def limits(edition: Edition) -> Markup:
    """A strong Fortify by a side that has lost almost nothing."""
    rules = edition.rules.challenge
    scene = _opening(rules)
    before = scene.but(party=max(scene.party - 1, 1))
    totals = 15, 14
    effect = resolve(rules, "fortify", "fortify", judge(rules, *totals), "heal")
    changes = effect.party_change, effect.opposition_change
    after = apply(rules, before, *changes)
    steps = explain.exchange_steps(rules, ("fortify", "fortify"), totals, effect)
    return parts.example(
        "Resting too soon",
        tag(
            "p",
            "Suppose that the party had stopped for breath while barely winded, and that the "
            "watch had too.",
            class_="fp-telling",
        ),
        parts.steps((*steps[:-1], *explain.applied_steps(before, after, changes))),
        drawings.tracks(before, after),
    )


def ferry_ending(edition: Edition, rule: str) -> Markup:
    rules = edition.rules.challenge
    played = _play(rules)
    scene = played[-1].after
    end = ending(rules, scene)
    assert end is not None
    steps = explain.ending_steps(scene, end)
    if rule == "C11":
        rows = [("Start", "", played[0].before.party, played[0].before.opposition)]
        rows += [
            (
                str(number),
                " against ".join(a.title() for a in turn.beat.actions),
                turn.after.party,
                turn.after.opposition,
            )
            for number, turn in enumerate(played, 1)
        ]
        log = parts.table(
            "Disposition after each round",
            ["Round", "Actions", "Party", "Watch"],
            rows,
            class_="fp-numbers",
        )
        return parts.example("The chase is over", log, _only(steps, "C11"))
    if end.cost is None:
        return parts.example(
            "A compromise", "The chase is drawn, so there is no winner to pay a cost."
        )
    price = {
        "minor": "The ferry sails with all four aboard, though the ferryman wants double.",
        "moderate": "The ferry sails with all four aboard. But the sergeant is left on the quay "
        "with a fistful of the ledger's pages.",
        "major": "The ledger sails, but Bram stays on the quay to hold off the watch.",
        "severe": "Wren sails alone, with a ledger that has been in the harbour.",
    }[end.cost]
    telling = (
        price
        if end.result == "party"
        else "The sergeant gets her ledger back, and the table decides what it cost her."
    )
    return parts.example(
        "The price of the crossing",
        _only(steps, "C12"),
        drawings.tracks(scene),
        tag("p", telling, class_="fp-telling"),
    )


def length(edition: Edition, rounds: int) -> Markup:
    """The chase's odds at any length."""
    rules = edition.rules.challenge
    odds = best_play(rules, _opening(rules, rounds)).odds()
    rows = [
        Bar("The party wins", odds.win, percent(odds.win), "ours"),
        Bar("A draw", odds.draw, percent(odds.draw), "neutral"),
        Bar("The watch wins", odds.loss, percent(odds.loss), "theirs"),
    ]
    return bars(f"The chase over {counted(rounds, 'round')}, if both sides play well", rows, full=1)


def check(edition: Edition, party: int, opposition: int, rolls: int) -> Markup:
    """One check at any modifiers, and how often each side would win it."""
    rules = edition.rules.challenge
    scene = _opening(rules).but(party_modifier=party, opposition_modifier=opposition)
    ours, theirs = roll_check(rules, scene, SeededDice(f"check {rolls}"))
    winner = judge(rules, ours.total, theirs.total).winner
    ways = check_ways(rules, party, opposition)

    def bar(label: str, side: Side | None) -> Bar:
        chance = Fraction(sum(n for c, n in ways.items() if c.winner == side), sum(ways.values()))
        return Bar(label, chance, percent(chance), drawings.TONES[side] if side else "neutral")

    rows = [bar("Party wins", "party"), bar("Tied", None), bar("Opposition wins", "opposition")]
    return join(
        drawings.rolled(rules, (ours, theirs)),
        tag(
            "p",
            tag("strong", f"The {winner} wins this check." if winner else "This check is tied."),
            role="status",
        ),
        bars("Over all possible rolls", rows, full=1),
    )
