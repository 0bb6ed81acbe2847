"""The scene on the table, one step at a time. Nothing here reads the secret pick."""

from typing import Any

from markupsafe import Markup

from flashpoint_engine.challenge import (
    ACTIONS,
    SIDES,
    Action,
    ChallengeRules,
    Check,
    Side,
    bonus_options,
    explain,
    resolve,
)
from flashpoint_engine.challenge.play import coach as play_coach
from flashpoint_engine.challenge.play import words as play_words
from flashpoint_engine.challenge.play.record import LONGEST_SKILL, MOST_MODIFIER, Play, Rival
from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.core.steps import Steps
from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.house_rules import differences
from flashpoint_engine.rules import Rules, book_settings
from flashpoint_widgets.runtime.spec import View
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.controls import Control, menu, stepper, text, toggle
from flashpoint_widgets.ui.html import tag, with_links

from ..matrix import drawings
from .inputs import SavedScene, Step, TableInputs
from .lesson import teaching

RIVALS: dict[Rival, str] = {
    "best": "The computer, at its best",
    "random": "The computer, at random",
    "passing": "A person: pass the device",
    "table": "A person: reveal at the table",
}
_MEANINGS: dict[Action, str] = {
    "advance": "Go straight for your goal.",
    "fortify": "Hold firm and recover.",
    "subvert": "Trick them, or undermine them.",
}
_READING = ("C7", "C8", "C9")
_MOST_NAMED = 3


def table_view(table: TableInputs, kept: SavedScene, step: Step, present: ChallengeRules) -> View:
    play, story = kept.play, kept.story
    last = play.turns[-1] if play.turns else None
    you: Side | None = "party" if play.setup.against_computer else None
    shown = (last.before, last.after) if last and step == "result" else (play.scene, None)
    number = len(play.rounds) + (step in ("opening", "pick", "pass", "second"))
    lesson = teaching(play, step) if story and story.lesson else ""
    undo = "pick" if step in ("pass", "second") else play.undoable
    data = {
        "screen": "scene",
        "moment": table.moment,
        "step": step,
        "name": play_words.title(play.setup),
        "round": "Finished" if step == "over" else f"Round {number} of {play.setup.rounds}",
        "tracks": drawings.tracks(*shown, you),
        "goals": _goals(play),
        "lesson": with_links(lesson),
        "coach": _coaching(play, step) if table.coach else [],
        "own_rules": _own_rules(play.rules, present),
        "undo": undo and f"Undo the {undo}",
        "log": play_words.log(play, story),
        "real_dice": table.real_dice,
        **_of_step(kept, step),
    }
    if lesson and step == "result":
        # A learner sees at once how the result was read. The rest is already on the screen.
        data["why"] = parts.steps(s for s in _steps(play, step) if s.rule in _READING)
    controls = {"coach": [toggle("coach", "Coach", table.coach)], **_controls(table, play, step)}
    return View(
        f"{data['round']}. {data['heading']}. "
        f"Party {play.scene.party}, opposition {play.scene.opposition}.",
        steps=_steps(play, step),
        controls=controls,
        data=data,
        finished=step == "over",
    )


def _of_step(kept: SavedScene, step: Step) -> dict[str, Any]:
    play, story = kept.play, kept.story
    if step == "opening":
        return {"heading": "The scene is set", "story": story and story.story, "next": "Begin"}
    if step in ("pick", "second"):
        return _picking(kept, "party" if step == "pick" else "opposition")
    if step == "pass":
        return {
            "heading": "Pass the device to the opposition",
            "text": "The party's pick is locked in, and hidden.",
        }
    if step == "over" and (end := play.ending):
        goal = getattr(play.setup, f"{end.result}_goal", "").strip()
        return {
            "heading": play_words.winner_words(end),
            "text": (f"Its goal: {goal.rstrip('.')}. " if goal else "")
            + play_words.cost_words(end),
            "story": story and story.outcome(end),
        }
    turn = play.turns[-1]
    if turn.rolls is None or turn.check is None:
        sides = [_revealed(kept, side) for side in SIDES]
        return {"heading": "Both picks are revealed", "sides": sides, "die": play.rules.check_die}
    party, opposition = (action.title() for action in turn.round.actions)
    rolled = {
        "heading": play_words.check_words(turn),
        "dice": drawings.rolled(play.rules, turn.rolls),
    }
    if turn.effect:
        return {
            **rolled,
            "text": f"{party} against {opposition}: {play_words.result_words(turn)}",
            "next": "See how it ends" if play.ending else "Next round",
        }
    exchange = (play.rules, *turn.round.actions, turn.check)
    options = [
        {"bonus": bonus, "text": f"{explain.net_words(resolve(*exchange, bonus)).capitalize()}."}
        for bonus in bonus_options(*exchange)
    ]
    return {**rolled, "text": f"How does the {turn.check.winner} spend it?", "options": options}


def _picking(kept: SavedScene, side: Side) -> dict[str, Any]:
    rules, setup = kept.play.rules, kept.play.setup
    cards = [
        {
            "action": action,
            "text": getattr(kept.story, side)[action].deed if kept.story else _MEANINGS[action],
            "cells": [
                {
                    "against": other.title(),
                    "text": ", ".join(explain.cell_parts(rules.matrix.cell(action, other)))
                    or "no effect",
                }
                for other in ACTIONS
            ],
        }
        for action in ACTIONS
    ]
    if setup.against_computer:
        heading, note = "Pick your action", "The computer has already picked."
    elif setup.rival == "table":
        heading, note = f"What did the {side} reveal?", ""
    else:
        heading, note = f"The {side} picks", f"Keep it from the {explain.other(side)}."
    note = f"{note} Each card shows what it does if it wins.".strip()
    return {"heading": heading, "hint": note, "cards": cards, "tone": drawings.TONES[side]}


def _revealed(kept: SavedScene, side: Side) -> dict[str, str]:
    played = kept.play.rounds[-1]
    action = getattr(played, side).action
    stakes = explain.cell_parts(resolve(kept.play.rules, *played.actions, Check(side)))
    return {
        "side": side,
        "tone": drawings.TONES[side],
        "action": action,
        "deed": getattr(kept.story, side)[action].deed if kept.story else "",
        "stakes": f"If it wins: {', '.join(stakes) or 'no effect'}",
    }


def _controls(table: TableInputs, play: Play, step: Step) -> dict[str, list[Control]]:
    if step == "opening" and not (table.kept and table.kept.story and table.kept.story.lesson):
        return {"rival": [menu("rival", "The opposition is", play.setup.rival, RIVALS)]}
    if step != "roll":
        return {}
    controls = {"dice": [toggle("real_dice", "Use real dice", table.real_dice)]}
    for side in SIDES:
        move, name = getattr(play.rounds[-1], side), side.title()
        controls[side] = [
            text(f"{side}_skill", f"{name} skill", move.skill, LONGEST_SKILL),
            stepper(
                f"{side}_modifier", f"{name} modifier", move.modifier, -MOST_MODIFIER, MOST_MODIFIER
            ),
        ]
    return controls


def _goals(play: Play) -> Markup | None:
    goals = [
        tag(
            "div",
            tag("dt", f"The {side}'s goal"),
            tag("dd", goal),
            class_=f"fp-tone-{drawings.TONES[side]}",
        )
        for side in SIDES
        if (goal := getattr(play.setup, f"{side}_goal").strip())
    ]
    return tag("dl", goals, class_="fp-goals") if goals else None


def _coaching(play: Play, step: Step) -> list[str]:
    lines = []
    try:
        if step == "result":
            people = SIDES[:1] if play.setup.against_computer else SIDES
            lines += [play_coach.verdict(play.rules, play.turns[-1], side) for side in people]
        if step in ("opening", "pick", "result") and not play.ending:
            lines.append(play_coach.outlook(play.rules, play.scene))
    except FlashpointError:
        return ["This scene has too many positions for the coach to weigh."]
    return lines


def _steps(play: Play, step: Step) -> Steps:
    if step == "over" and (end := play.ending):
        return explain.ending_steps(play.scene, end)
    if step == "result":
        return play_words.turn_steps(play.rules, play.turns[-1])
    if not play.rounds:
        return explain.opening_steps(play.rules, play.setup.pcs, play.scene)
    return explain.check_steps(play.rules, play.scene) if step == "roll" else ()


def _own_rules(own: ChallengeRules, present: ChallengeRules) -> str:
    keys = differences(Rules(challenge=own), Rules(challenge=present))
    if not keys:
        return ""
    titles = [f"“{book_settings()[key].title}”" for key in keys]
    where = listed(titles) if len(titles) <= _MOST_NAMED else counted(len(titles), "setting")
    return f"This scene keeps the rules that it began under. Yours now differ in {where}."
