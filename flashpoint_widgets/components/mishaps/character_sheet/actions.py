"""What the sheet's buttons do."""

from collections.abc import Callable, Mapping
from time import time
from typing import Any

from flashpoint_engine.core.errors import IllegalActionError, InvalidInputError
from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.core.words import listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps import Character, MishapsRules
from flashpoint_engine.mishaps.abilities import OF_EACH_KIND, Line, Name
from flashpoint_engine.mishaps.contest import SIDES
from flashpoint_engine.mishaps.grit import Points, Pool
from flashpoint_engine.mishaps.party import Member
from flashpoint_engine.mishaps.playthrough import Playthrough, Run
from flashpoint_widgets.runtime.ids import new_id

from .inputs import MOST_TASKS, Inputs, PreparedTask


class ButtonPress(Model):
    """What a button sends. `at` is how many moves had been made when it was drawn."""

    key: Whole = 0
    grit: Points = 0
    way: Whole = 0
    at: Whole | None = None


class Naming(Model):
    name: Name | None = None
    covers: Line | None = None
    first: Name | None = None
    second: Name | None = None


Action = Callable[[Inputs, Edition, Mapping[str, Any]], Inputs]
Button = Callable[[Inputs, MishapsRules, ButtonPress], Inputs]


def _create(inputs: Inputs, rules: MishapsRules, _press: ButtonPress) -> Inputs:
    allowed = rules.player_scores
    score = min(max(rules.levels.basic, allowed.lowest), allowed.highest)
    character = Character(name="Nameless", scores=(score,) * OF_EACH_KIND)
    party = inputs.party.adding(Member(key=1, character=character, id=new_id(), changed=time()))
    return inputs.but(party=party, chosen=party.members[-1].key, tab="characters")


def _delete(inputs: Inputs, _rules: MishapsRules, press: ButtonPress) -> Inputs:
    duel = inputs.duel
    if press.key in (duel.initiator.who, duel.defender.who):
        duel = duel.but(bids=None)
    paid = [key for key in inputs.paid if key != press.key]
    return inputs.but(party=inputs.party.deleting(press.key), duel=duel, paid=paid)


def _with_grit(inputs: Inputs, key: int, change: Callable[[Pool], Pool]) -> Inputs:
    """Any change ends a payment's place as the latest, which is what the party's Undo relies on."""
    party = inputs.party.with_grit(key, change(inputs.party.find(key).grit), time())
    return inputs.but(party=party, paid=[other for other in inputs.paid if other != key])


def _spend(inputs: Inputs, rules: MishapsRules, press: ButtonPress) -> Inputs:
    return _with_grit(inputs, press.key, lambda pool: pool.paying(rules, press.grit))


def _refill_all(inputs: Inputs, _rules: MishapsRules, _press: ButtonPress) -> Inputs:
    for member in (one for one in inputs.party.members if not one.monster):
        inputs = _with_grit(inputs, member.key, Pool.refilled)
    return inputs.but(notice="The party's Grit is full again. Each sheet has an Undo.")


def _pay_for_task(inputs: Inputs, rules: MishapsRules, press: ButtonPress) -> Inputs:
    if press.key in inputs.paid:
        raise IllegalActionError("M8", "Grit is paid only once for an attempt")
    character = inputs.party.find(press.key).character
    price = inputs.task.attempt(character, inputs.party.abilities).answer(rules).cheapest_grit
    if not price:
        raise InvalidInputError(f"Grit makes no difference to {character.name} here")
    return _spend(inputs, rules, press.but(grit=price)).but(paid=(*inputs.paid, press.key))


def _keep_task(inputs: Inputs, _rules: MishapsRules, _press: ButtonPress) -> Inputs:
    """One of the same name is replaced."""
    if not (name := inputs.task_name.strip()):
        raise InvalidInputError("give the task a name first")
    tasks = {one.name: one for one in inputs.tasks} | {
        name: PreparedTask(name=name, task=inputs.task)
    }
    if len(tasks) > MOST_TASKS:
        raise InvalidInputError(f"there is room for {MOST_TASKS} tasks; remove one first")
    return inputs.but(tasks=tuple(tasks.values()), notice=f"Kept “{name}”.")


def _prepared(inputs: Inputs, arguments: Mapping[str, Any]) -> PreparedTask:
    for one in inputs.tasks:
        if one.name == arguments.get("name"):
            return one
    raise InvalidInputError("that task is no longer here")


def _use_task(inputs: Inputs, _edition: Edition, arguments: Mapping[str, Any]) -> Inputs:
    one = _prepared(inputs, arguments)
    return inputs.but(task=one.task, task_name=one.name, paid=(), notice="")


def _remove_task(inputs: Inputs, _edition: Edition, arguments: Mapping[str, Any]) -> Inputs:
    gone = _prepared(inputs, arguments)
    return inputs.but(tasks=[one for one in inputs.tasks if one != gone], notice="")


def _with_bids(inputs: Inputs, bids: tuple[int, ...] | None) -> Inputs:
    return inputs.but(duel=inputs.duel.but(bids=bids))


def _bid(inputs: Inputs, rules: MishapsRules, press: ButtonPress) -> Inputs:
    bids = inputs.duel.bids or ()
    if press.at not in (None, len(bids)):
        return inputs
    inputs.raising(rules).after(press.grit or None)
    return _with_bids(inputs, (*bids, rules.grit.payments.index(press.grit)))


def _unbid(inputs: Inputs, _rules: MishapsRules, _press: ButtonPress) -> Inputs:
    return _with_bids(inputs, inputs.duel.bids[:-1] if inputs.duel.bids else None)


def _pay_up(inputs: Inputs, rules: MishapsRules, press: ButtonPress) -> Inputs:
    if inputs.duel.bids is None:
        return inputs
    raising, payers = inputs.raising(rules), []
    if raising.turn:
        raise IllegalActionError("M10", "the Contest goes on until both sides pass")
    for side in SIDES:
        member, grit = inputs.party.get(inputs.duel.corner(side).who), raising.paid(side)
        if member and grit:
            inputs = _spend(inputs, rules, press.but(key=member.key, grit=grit))
            payers.append(f"{member.character.name} paid {grit} Grit")
    return _with_bids(inputs, None).but(notice=f"{listed(payers)}." if payers else "")


def _begin(inputs: Inputs, _rules: MishapsRules, press: ButtonPress) -> Inputs:
    if inputs.adventure:
        return inputs
    return inputs.but(adventure=Playthrough(hero=inputs.party.find(press.key).character))


def _in_adventure(move: Callable[[Run, ButtonPress], Playthrough | None]) -> Button:
    def button(inputs: Inputs, rules: MishapsRules, press: ButtonPress) -> Inputs:
        record = inputs.adventure
        # The second tap of a double tap must not answer a question that has not been read.
        if record is None or press.at not in (None, record.moves):
            return inputs
        return inputs.but(adventure=move(Run(rules, inputs.party.abilities, record), press))

    return button


def _pick_ability(inputs: Inputs, _edition: Edition, arguments: Mapping[str, Any]) -> Inputs:
    abilities = inputs.party.abilities
    found = abilities.find(Naming.read(arguments).name or "")
    return inputs.but(ability=abilities.every.index(found), notice="")


def _edit_ability(inputs: Inputs, _edition: Edition, arguments: Mapping[str, Any]) -> Inputs:
    edit, abilities = Naming.read(arguments), inputs.party.abilities
    old = abilities.every[inputs.ability]
    if edit.covers is not None:
        data = abilities.model_dump()
        (*data["primary"], *data["derived"])[inputs.ability]["covers"] = edit.covers
        abilities = abilities.read(data)
    if edit.first or edit.second:
        first, second = getattr(old, "primaries", ("", ""))
        abilities = abilities.paired(old.name, edit.first or first, edit.second or second)
    if edit.name:
        abilities = abilities.renamed(old.name, edit.name)
    return inputs.but(party=inputs.party.but(abilities=abilities), notice="")


def _action(button: Button) -> Action:
    return lambda inputs, edition, arguments: button(
        inputs.but(notice=""), edition.rules.mishaps, ButtonPress.read(arguments)
    )


_BUTTONS: dict[str, Button] = {
    "create": _create,
    "delete": _delete,
    "spend": _spend,
    "refill": lambda inputs, _, press: _with_grit(inputs, press.key, Pool.refilled),
    "undo_grit": lambda inputs, _, press: _with_grit(inputs, press.key, Pool.undone),
    "refill_all": _refill_all,
    "pay_for_task": _pay_for_task,
    "next_task": lambda inputs, *_: inputs.but(paid=()),
    "keep_task": _keep_task,
    "start_contest": lambda inputs, *_: _with_bids(inputs, inputs.duel.bids or ()),
    "bid": _bid,
    "unbid": _unbid,
    "pay_up": _pay_up,
    "begin": _begin,
    "choose": _in_adventure(lambda run, press: run.choose(press.way)),
    "pay": _in_adventure(lambda run, press: run.pay(press.grit)),
    "go_on": _in_adventure(lambda run, _: run.go_on()),
    "back": _in_adventure(lambda run, _: run.record.undone() if run.record.goes else None),
    "leave": _in_adventure(lambda *_: None),
}
ACTIONS: dict[str, Action] = {
    **{name: _action(button) for name, button in _BUTTONS.items()},
    "use_task": _use_task,
    "remove_task": _remove_task,
    "pick_ability": _pick_ability,
    "edit_ability": _edit_ability,
}
