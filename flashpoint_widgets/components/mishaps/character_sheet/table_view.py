"""The GM's two tools: the party's check, and a Contest."""

from flashpoint_engine.core.words import listed
from flashpoint_engine.mishaps import MishapsRules
from flashpoint_engine.mishaps.actor import MOST_SHIFTS
from flashpoint_engine.mishaps.attempt import MOST_CHALLENGE
from flashpoint_engine.mishaps.contest import SIDES, Side
from flashpoint_engine.mishaps.party import Party, Prospect, Task, Use
from flashpoint_engine.mishaps.rules import MOST_GRIT, MOST_SCORE
from flashpoint_engine.mishaps.scores import level_of, levels, written
from flashpoint_widgets.runtime.spec import View
from flashpoint_widgets.ui import controls
from flashpoint_widgets.ui.controls import Control

from .inputs import LONGEST_TASK, Inputs
from .pieces import Data, bid_options, contest_drawings, option, pool, standing


def _circumstances(path: str, use: Use) -> Data:
    steppers = [
        controls.stepper(f"{path}.advantage", "Advantage", use.advantage, 0, MOST_SCORE),
        controls.stepper(f"{path}.upshifts", "Free Upshifts", use.upshifts, 0, MOST_SHIFTS),
        controls.stepper(f"{path}.downshifts", "Downshifts", use.downshifts, 0, MOST_SHIFTS),
    ]
    # The fold may be shut, so its title must give away whatever is in force.
    in_force = ", ".join(f"{one['label']} {one['value']}" for one in steppers if one["value"])
    return {"title": in_force or "Advantages and shifts", "controls": steppers}


def task_words(party: Party, task: Task) -> str:
    return f"{party.abilities.every[task.ability].name}, Challenge Score {task.challenge}"


def check(inputs: Inputs, rules: MishapsRules) -> View:
    task, abilities = inputs.task, inputs.party.abilities
    names = dict(sorted(enumerate(a.name for a in abilities.every), key=lambda pair: pair[1]))
    prospects = inputs.party.check(rules, task)
    rows = [_row(rules, one, one.member.key in inputs.paid) for one in prospects]
    groups: dict[str, list[str]] = {}
    for row in sorted(rows, key=lambda row: row["rank"]):
        groups.setdefault(row["verdict"], []).append(row["name"])
    level = level_of(rules, task.challenge)
    label = "Challenge Score"
    data = {
        "controls": [
            controls.menu("task.ability", "Ability", task.ability, names),
            controls.stepper("task.challenge", label, task.challenge, 1, MOST_CHALLENGE),
        ],
        "levels": [
            {"name": one.name, "score": one.lowest, "now": one == level}
            for one in levels(rules)[1:]
        ],
        "circumstances": _circumstances("task", task),
        "rows": rows,
        "name": controls.text("task_name", "Name of the task", inputs.task_name, LONGEST_TASK),
        "tasks": [
            {"name": one.name, "text": task_words(inputs.party, one.task)} for one in inputs.tasks
        ],
    }
    summary = " ".join(f"{verdict}: {listed(who)}." for verdict, who in groups.items())
    return View(summary or "There is nobody in the party yet.", data=data)


def _row(rules: MishapsRules, prospect: Prospect, paid: bool) -> Data:
    member, price, answer = prospect.member, prospect.price, prospect.answer
    name, action = member.character.name, None
    if paid:
        verdict, tone = "Paid", "good"
        action = option("Undo", "undo_grit", f"Undo the payment by {name}", key=member.key)
    elif price is None:
        verdict, tone = "Cannot pass", "bad"
    elif price == 0:
        verdict, tone = "Passes free", "good"
    elif prospect.can_pay:
        verdict, tone = f"Passes for {price} Grit", "accent"
        action = option(f"Pay {price}", "pay_for_task", f"Pay {price} for {name}", key=member.key)
    else:
        verdict, tone = f"Cannot afford {price} Grit", "bad"
    return {
        "key": member.key,
        "name": name,
        "sum": f"{written(answer.effort.value)} against {written(answer.needed)}",
        "pool": pool(rules, member.grit.left(rules)),
        "verdict": verdict,
        "tone": tone,
        "rank": MOST_GRIT + 1 if price is None else price,
        "action": action,
    }


def contest(inputs: Inputs, rules: MishapsRules) -> View:
    raising, duel = inputs.raising(rules), inputs.duel
    members = {side: inputs.party.get(duel.corner(side).who) for side in SIDES}
    names = {s: one.character.name if one else f"The {s}" for s, one in members.items()}
    now = standing(raising, names)
    if duel.bids is None:
        corners = [
            {
                "title": side.title(),
                "controls": _corner(inputs, rules, side),
                "circumstances": _circumstances(f"duel.{side}", duel.corner(side)),
            }
            for side in SIDES
        ]
        return View(now, data={"corners": corners})
    prompt = f"{now} {names[raising.turn]} to raise or pass." if raising.turn else now
    owed = any(members[side] and raising.paid(side) for side in SIDES)
    finish = option("Pay the Grit, and finish" if owed else "Finish", "pay_up")
    data = {
        "at": len(duel.bids),
        "prompt": prompt,
        "options": bid_options(raising, "bid"),
        "onward": None if raising.turn else finish,
        **contest_drawings(raising, names),
    }
    return View(prompt, steps=raising.contest.answer(rules).steps, data=data)


def _corner(inputs: Inputs, rules: MishapsRules, side: Side) -> list[Control]:
    party, corner, path = inputs.party, inputs.duel.corner(side), f"duel.{side}"
    member = party.get(corner.who)
    cast: dict[int | None, str] = {one.key: one.character.name for one in party.members}
    cast[None] = "Someone else"
    who = controls.menu(f"{path}.who", "Who", member.key if member else None, cast)
    if member is None:
        return [
            who,
            controls.stepper(f"{path}.score", "Score", corner.score, 1, MOST_SCORE),
            controls.stepper(f"{path}.grit", "Grit to hand", corner.grit, 0, MOST_GRIT),
        ]
    scored = {
        n: f"{one.name} {written(member.character.score(rules, party.abilities, one.name))}"
        for n, one in sorted(enumerate(party.abilities.every), key=lambda pair: pair[1].name)
    }
    return [who, controls.menu(f"{path}.ability", "Ability", corner.ability, scored)]
