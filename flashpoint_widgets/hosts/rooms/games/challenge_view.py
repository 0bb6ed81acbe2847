"""A challenge as one seat sees it. Only `_planning` and `_characters` read what is secret."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flashpoint_engine.challenge import SIDES, Side, explain
from flashpoint_engine.challenge.play.record import MOST_MODIFIER
from flashpoint_engine.core.words import listed, signed
from flashpoint_engine.edition import Edition
from flashpoint_widgets.components.challenge.challenge_table.inputs import TableInputs
from flashpoint_widgets.components.challenge.challenge_table.table_view import table_view
from flashpoint_widgets.runtime.spec import Show, View
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.controls import Control, menu, stepper, text

from ..limits import LONGEST_NAME
from .base import GM
from .challenge_state import LONGEST_SKILL_NAME, MOST_SKILLS, Pick, Player

_CALLED: dict[Side, str] = {"party": "The party", "opposition": "The GM"}


def view(player: Player, edition: Edition, _: Show) -> View:
    game, step = player.game, player.step
    kept, side = game.scenes[0], player.side if player.seat else None
    table = TableInputs(scenes=(kept,), screen="scene", open=kept.id)
    shown = "second" if step == "pick" and side == "opposition" else step
    drawn = table_view(table, kept, shown, kept.play.rules)
    data = {
        **drawn.data,
        "step": step,
        "moment": player.moment,
        "at": player.moment,
        # The lesson is written for one reader against the computer.
        "lesson": "",
        "undo": side and game.undoable and f"Undo the {game.undoable}",
        "real_dice": player.seating.real_dice,
        "gm": player.seat == GM,
        "yours": bool(side) and step in ("opening", "result"),
        "characters": _characters(player) if side else None,
    }
    controls: dict[str, Sequence[Control]] = {}
    if step == "pick":
        data |= _planning(player) if side else {"heading": "Both sides pick in secret", "hint": ""}
        data["waiting"] = _readiness(player, side)
    elif step == "roll":
        data |= _rolling(player, data["sides"])
        if side and player.acts_for(side) and not game.faces:
            controls[side] = drawn.controls[side]
    elif step == "critical" and (check := game.play.turns[-1].check) and check.winner:
        data["yours"] = player.acts_for(check.winner)
        data["waiting"] = "" if data["yours"] else f"{_roller(player, check.winner)} is choosing."
    scene = game.play.scene
    score = f"Party {scene.party}, opposition {scene.opposition}."
    summary = f"{data['round']}. {data['heading']}. {data.get('waiting', '')} {score}"
    return replace(drawn, summary=summary, controls=controls, data=data, finished=False)


def _readiness(player: Player, own: Side | None) -> str:
    game, seating, lines = player.game, player.seating, []
    if own and (pick := game.picks.get(own)) and player.seat in pick.agreed:
        late = [seating.names[s] for s in game.seated(own, seating) if s not in pick.agreed]
        lines += [f"Waiting for {listed(late)} to agree."] if late else []
    for side in SIDES if own is None else (explain.other(own),):
        if not game.seated(side, seating):
            lines.append(f"{_CALLED[side]} has not joined yet.")
        else:
            state = "has locked in" if game.settled(side, seating) else "is still deciding"
            lines.append(f"{_CALLED[side]} {state}.")
    return " ".join(lines)


def _planning(player: Player) -> dict[str, Any]:
    """The player's own side's pick."""
    game, seating, side = player.game, player.seating, player.side
    alone, pick = len(game.seated(side, seating)) == 1, game.picks.get(side)
    hidden = f"{_CALLED[explain.other(side)]} cannot see this."
    data: dict[str, Any] = {
        "heading": "Pick your action" if alone else "Agree on the party's action",
        "hint": f"{hidden} Each card shows what it does if it wins.",
        "picks": True,
        "yours": not (pick and player.seat in pick.agreed),
    }
    if pick:
        ways = game.rollers(pick, seating)
        labels, chosen = {}, "kept"
        for value, (roller, skill) in ways.items():
            labels[value] = _way(player, pick.but(roller=roller, skill=skill))
            chosen = value if (roller, skill) == (pick.roller, pick.skill) else chosen
        labels.setdefault(chosen, _way(player, pick))
        agreed = [seating.names[seat] for seat in pick.agreed if seat != player.seat]
        label = "Roll with" if alone else "Who rolls, and with what"
        data["plan"] = {
            "id": pick.id,
            "action": pick.action,
            "roller": menu("roller", label, chosen, labels),
            "button": f"{'Lock in' if alone else 'Agree to'} {pick.action.title()}",
            "agreed": player.seat in pick.agreed,
            "others": f"Agreed by {listed(agreed)}." if agreed else "",
        }
    return data


def _way(player: Player, pick: Pick) -> str:
    skill = player.game.skill(pick, player.seating)
    return f"{skill.name or 'The usual modifier'} ({signed(skill.modifier)})"


def _roller(player: Player, side: Side) -> str:
    return (
        "The GM" if side == "opposition" else player.game.name(player.game.roller, player.seating)
    )


def _rolling(player: Player, sides: list[dict[str, str]]) -> dict[str, Any]:
    game, played = player.game, player.game.play.rounds[-1]
    drawn = []
    for side, revealed in zip(SIDES, sides, strict=True):
        move, face = getattr(played, side), game.faces.get(side)
        using = f"{move.skill or 'Modifier'} ({signed(move.modifier)})"
        die = face and parts.die(face, game.play.rules.check_die)
        drawn.append({**revealed, "using": using, "face": die})
    yours = player.acts_for(player.side) and player.side not in game.faces
    late = [
        _roller(player, side).replace("The ", "the ") for side in SIDES if side not in game.faces
    ]
    waiting = "" if yours else f"Waiting for {listed(late)} to roll."
    return {"sides": drawn, "yours": yours, "waiting": waiting}


def _characters(player: Player) -> dict[str, Any]:
    """Their own character's fields."""
    own, gm = player.character, player.seat == GM
    name = own.name if gm else player.game.name(player.seat or "", player.seating)
    return {
        "title": "The opposition's skills" if gm else "Your character and skills",
        "name": text("name", "Name of the opposition" if gm else "Name", name, LONGEST_NAME),
        "skills": [
            [
                text(f"skills.{n}.name", "Skill", skill.name, LONGEST_SKILL_NAME),
                stepper(
                    f"skills.{n}.modifier",
                    "Modifier",
                    skill.modifier,
                    -MOST_MODIFIER,
                    MOST_MODIFIER,
                ),
            ]
            for n, skill in enumerate(own.skills)
        ],
        "full": len(own.skills) >= MOST_SKILLS,
    }
