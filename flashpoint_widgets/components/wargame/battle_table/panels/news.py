"""What has happened, in words and dice."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from flashpoint_engine.wargame.battle import Event, Pass, State, actions
from flashpoint_engine.wargame.combat.rolls import Roll
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, rule_link, tag

from ..playing.game import Game

_MOST_DRAWN = 40


def side(state: State, player: str) -> int:
    return [each.name for each in state.scenario.players].index(player)


def emblem(state: State, player: str) -> Markup:
    """A side's colour and shape."""
    return tag("i", class_=f"fp-emblem fp-side-{side(state, player)}", aria_hidden="true")


def verdict(state: State) -> str:
    if not state.result:
        return ""
    scores = " to ".join(map(str, sorted(state.result.scores.values(), reverse=True)))
    if len(state.players_left) == 1:
        return f"{state.result.winner} wins, with the table to itself"
    return f"{state.result.winner} wins, {scores}" if state.result.winner else f"A draw, {scores}"


def handful(roll: Roll) -> Markup:
    hidden = len(roll.faces) - _MOST_DRAWN
    result = f"and {hidden} more: {roll.result}" if hidden > 0 else roll.result
    if roll.rule == "W26":
        # Beside "4 hits", a bare "5 passes" reads as a count.
        result = f"A total of {result}"
    return tag(
        "div",
        tag("span", f"{roll.purpose} ({roll.needs})", class_="fp-hint"),
        parts.dice(roll.faces[:_MOST_DRAWN], tag("b", result), sides=roll.sides, good=roll.passed),
        class_="fp-handful",
    )


def _line(state: State, player: str, text: str, rule: str, *more: object, key: str) -> Markup:
    said = tag("p", emblem(state, player), text, " ", rule_link(rule))
    return tag("li", said, more, data_key=key)


def _told(state: State, event: Event, key: str, *, full: bool) -> Markup:
    text, more = event.text, join()
    if event.kind == "initiative":
        # Every throw, so that a tie is seen to be broken. The last two steps give the outcome.
        text = " ".join([text, *(step.text for step in event.steps[:-2])])
    elif event.rolls:
        dice, steps = join(map(handful, event.rolls)), parts.steps(event.steps)
        more = join(dice, parts.folded("Step by step", steps))
        more = more if full else parts.folded("The dice", dice, steps)
    return _line(state, _actor(event, state), text, event.rule, more, key=key)


def _skipped(game: Game, step: int) -> Iterator[Markup]:
    """Why a person's Attack round went by with no attack."""
    command, state = game.record.entries[step].command, game.before(step)
    if not isinstance(command, Pass) or command.round != "attack":
        return
    force = state.force(command.player)
    if command.player in game.computers or any(u.done & {"shot", "charged"} for u in force):
        return
    if not game.chosen(step):
        bars = (actions(game.rules, state, unit.name).get("shoot") for unit in force)
        if bar := next(filter(None, bars), None):
            text = f"{command.player} had no attack to make. {bar.text}"
            yield _line(state, command.player, text, bar.rule, key=str(step))


def told(game: Game, first: int, last: int, *, brief: bool = False) -> Markup:
    """The events of some commands. The dice are folded away if several commands rolled them."""
    entries = game.record.entries[first:last]
    full = (
        not brief and sum(bool(e.faces) and e.command.round != "initiative" for e in entries) == 1
    )
    lines: list[Markup] = []
    for step, entry in enumerate(entries, first):
        lines += _skipped(game, step)
        for place, event in enumerate(entry.events):
            if event.kind != "face" or len(entries) == 1:
                lines.append(_told(entry.state, event, f"{step}.{place}", full=full))
    return tag("ol", lines, class_="fp-events") if lines else join()


def log(game: Game) -> list[dict[str, Any]]:
    """Every command at which something happened, by the number of commands up to it."""
    return [
        {
            "step": step,
            "turn": entry.events[0].turn,
            "side": side(entry.state, _actor(entry.events[0], entry.state)),
            "text": " ".join(event.text for event in entry.events),
        }
        for step, entry in enumerate(game.record.entries, 1)
        if entry.events
    ]


def _actor(event: Event, state: State) -> str:
    won = event.kind == "initiative" and state.initiative
    return state.initiative[0] if won else event.player
