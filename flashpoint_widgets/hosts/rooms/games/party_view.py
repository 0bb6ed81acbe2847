"""The Mishaps party as one seat sees it. A player sees their own sheet, and what is said aloud."""

from typing import Any

from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps import MishapsRules
from flashpoint_engine.mishaps.contest import SIDES
from flashpoint_engine.mishaps.party import Member
from flashpoint_engine.mishaps.scores import written
from flashpoint_widgets.components.mishaps.character_sheet import table_view
from flashpoint_widgets.components.mishaps.character_sheet.pieces import Data, option, pool
from flashpoint_widgets.runtime.spec import Show, View
from flashpoint_widgets.ui import controls

from .base import GM
from .party_state import Call, Player, Table

_TABS = {"check": "Task", "contest": "Contest"}


def view(player: Player, edition: Edition, _: Show) -> View:
    table, member, rules = player.table, player.member, edition.rules.mishaps
    if table.in_contest:
        drawn = _contest(player, rules)
    elif table.call:
        drawn = _called(player, table.call, rules)
    elif player.seat == GM:
        drawn = _preparing(table, rules)
    else:
        summary = "Waiting for the GM to set a task or a Contest."
        drawn = View(summary, data={"screen": "idle", "rows": _rows(table, rules)})
    data = {
        "yours": False,
        **drawn.data,
        "at": table.step,
        "news": table.news,
        "gm": player.seat == GM,
        "own": member and _own(table, member, rules),
    }
    return View(drawn.summary, steps=drawn.steps, data=data)


def _own(table: Table, member: Member, rules: MishapsRules) -> Data:
    who, abilities = member.character, table.sheet.party.abilities
    return {
        "name": who.name,
        "personality": who.personality,
        "pool": pool(rules, member.grit.left(rules)),
        "scores": [
            {"name": name, "score": written(who.score(rules, abilities, name))}
            for name in sorted(one.name for one in abilities.every)
        ],
    }


def _preparing(table: Table, rules: MishapsRules) -> View:
    sheet = table.sheet
    tab = "contest" if sheet.tab == "contest" else "check"
    drawn = (table_view.contest if tab == "contest" else table_view.check)(sheet, rules)
    page = dict(drawn.data)
    if tab == "check":
        page["rows"] = [{**row, "action": None} for row in page["rows"]]
    tabs = controls.choice("tab", "What to set", tab, _TABS)
    data = {"screen": tab, "tabs": tabs, "page": page, "notice": sheet.notice}
    return View(drawn.summary, data=data)


def _rows(table: Table, rules: MishapsRules) -> list[Data]:
    """What everyone at a table would see: each character's Grit, and how their attempt went."""
    rows = []
    for member in table.players:
        row: Data = {"key": member.key, "name": member.character.name, "sum": "", "action": None}
        row |= {"pool": pool(rules, member.grit.left(rules)), "verdict": "", "tone": "neutral"}
        if (call := table.call) and (grit := call.paid.get(member.key)) is not None:
            attempt = call.task.attempt(member.character, table.sheet.party.abilities)
            answer = attempt.but(grit=grit).answer(rules)
            verdict = ("Passes" if answer.success else "Fails") + f" for {grit} Grit" * bool(grit)
            row |= {"verdict": verdict, "tone": "good" if answer.success else "bad"}
            row["sum"] = f"{written(answer.effort.value)} against {written(answer.needed)}"
        elif call:
            row["verdict"] = "Not yet tried"
        rows.append(row)
    return rows


def _called(player: Player, call: Call, rules: MishapsRules) -> View:
    table, member, task = player.table, player.member, call.task
    shifts = {"free Upshift": task.upshifts, "Downshift": task.downshifts}
    terms = [table_view.task_words(table.sheet.party, task)]
    terms += [f"Advantage +{task.advantage}"] * bool(task.advantage)
    terms += [counted(number, noun) for noun, number in shifts.items() if number]
    data: dict[str, Any] = {
        "screen": "called",
        "heading": call.name or "A task",
        "terms": ", ".join(terms),
        "rows": _rows(table, rules),
    }
    summary = f"{data['heading']}: {data['terms']}."
    if not member:
        return View(summary, data=data)
    attempt = task.attempt(member.character, table.sheet.party.abilities)
    if (grit := call.paid.get(member.key)) is not None:
        answer = attempt.but(grit=grit).answer(rules)
        told = {"text": answer.summary, "tone": "good" if answer.success else "bad"}
        return View(answer.summary, steps=answer.steps, data={**data, "told": told, "undo": True})
    answer, options = attempt.answer(rules), []
    for offer in answer.offers:
        barred = offer.grit > member.grit.left(rules)
        verdict = "Too dear" if barred else "Passes" if offer.success else "Fails"
        label = f"Pay {offer.grit} Grit" if offer.grit else "Try without Grit"
        detail = f"{written(offer.total)} against {written(answer.needed)}"
        drawn = option(label, "attempt", detail, verdict, grit=offer.grit)
        tone = "neutral" if barred else "good" if offer.success else "bad"
        options.append({**drawn, "barred": barred, "tone": tone})
    return View(summary, steps=answer.steps, data={**data, "options": options, "yours": True})


def _contest(player: Player, rules: MishapsRules) -> View:
    table, gm = player.table, player.seat == GM
    drawn, turn = table_view.contest(table.sheet, rules), table.sheet.raising(rules).turn
    yours = table.seat_of(turn, player.seating) == player.seat if turn else gm
    bids = table.sheet.duel.bids or ()
    last = table.owner(SIDES[(len(bids) - 1) % len(SIDES)])
    data = {
        **drawn.data,
        "screen": "raising",
        "yours": yours,
        "undo": bool(bids) and (gm or player.seat == last),
        "back": gm and not bids,
    }
    if not yours:
        data |= {"options": [], "onward": None}
    return View(drawn.summary, steps=drawn.steps, data=data)
