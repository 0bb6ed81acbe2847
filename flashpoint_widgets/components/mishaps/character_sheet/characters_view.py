"""One character's sheet: Grit, Scores, and the group's list of abilities."""

from flashpoint_engine.core.words import listed
from flashpoint_engine.mishaps import Derived, MishapsRules
from flashpoint_engine.mishaps.party import Member
from flashpoint_engine.mishaps.rules import MOST_SCORE
from flashpoint_engine.mishaps.scores import level_of, written
from flashpoint_widgets.runtime.spec import View
from flashpoint_widgets.ui import controls
from flashpoint_widgets.ui.controls import Control

from .inputs import Inputs
from .pieces import Data, pool

_LONGEST_NAME = 40
_LONGEST_LINE = 200


def view(inputs: Inputs, rules: MishapsRules) -> View:
    party, member = inputs.party, inputs.member
    data: Data = {
        "cast": [{"key": one.key, "name": one.character.name} for one in party.members],
    }
    if member is None:
        return View("There are no characters yet.", data={**data, "open": None})
    who, left = member.character, member.grit.left(rules)
    allowed = rules.player_scores
    barred = () if member.monster else who.barred(rules, party.abilities)
    span = f"{allowed.lowest} to {allowed.highest}"
    data["open"] = {
        "key": member.key,
        "name": who.name,
        "personality": who.personality,
        "pool": pool(rules, left),
        "prices": [{"grit": grit, "barred": grit > left} for grit in rules.grit.payments[1:]],
        "can_undo": bool(member.grit.earlier),
        "can_refill": member.grit.spent > 0,
        "warning": f"Outside a player character's {span}: {listed(barred)}." if barred else "",
        "total": _spent(sum(who.scores), None if member.monster else rules.budget),
        "sheet": _tiles(inputs, rules, member),
        **_controls(inputs, rules, member),
    }
    return View(f"{who.name} has {left} of {rules.grit.pool} Grit.", data=data)


def _spent(total: int, budget: int | None) -> str:
    spent = f"The Primary Scores add up to {total}."
    if budget is None:
        return spent
    left = f"{budget - total} to spare" if total < budget else f"{total - budget} too many"
    return f"{spent} Our sample budget is {budget}{f': {left}' * (total != budget)}."


def _tiles(inputs: Inputs, rules: MishapsRules, member: Member) -> Data:
    abilities = inputs.party.abilities
    chosen = abilities.every[inputs.ability]
    scores = {a.name: member.character.score(rules, abilities, a.name) for a in abilities.every}
    if isinstance(chosen, Derived):
        link, linked = "comes from", list(chosen.primaries)
    else:
        link, linked = "feeds", [a.name for a in abilities.derived if chosen.name in a.primaries]
    tiles = [
        {"name": name, "score": written(score), "original": False, "linked": name in linked}
        for name, score in scores.items()
    ]
    score = scores[chosen.name]
    about = f"{chosen.name} {written(score)} is {level_of(rules, score).name}."
    if chosen.covers:
        about += f" It is for {chosen.covers}."
    return {
        "primary": tiles[: len(abilities.primary)],
        "derived": tiles[len(abilities.primary) :],
        "chosen": chosen.name,
        "about": f"{about} It {link} {listed(linked) or 'nothing'}.",
    }


def _controls(inputs: Inputs, rules: MishapsRules, member: Member) -> dict[str, list[Control]]:
    abilities, who = inputs.party.abilities, member.character
    path = f"party.members.{inputs.party.members.index(member)}"
    allowed = rules.player_scores
    span = (1, MOST_SCORE) if member.monster else (allowed.lowest, allowed.highest)
    chosen = abilities.every[inputs.ability]
    naming = [
        controls.text("name", "Name of the ability", chosen.name, _LONGEST_NAME),
        controls.text("covers", "It is for", chosen.covers, _LONGEST_LINE),
    ]
    if isinstance(chosen, Derived):
        first, second = chosen.primaries
        for field, label, own, other in (
            ("first", "First Primary", first, second),
            ("second", "Second Primary", second, first),
        ):
            names = {one.name: one.name for one in abilities.primary if one.name != other}
            naming.append(controls.menu(field, label, own, names))
    return {
        "details": [
            controls.text(f"{path}.character.name", "Name", who.name, _LONGEST_NAME),
            controls.text(
                f"{path}.character.personality", "Personality", who.personality, _LONGEST_LINE
            ),
            controls.toggle(f"{path}.monster", "Not a player character", member.monster),
        ],
        "scores": [
            controls.stepper(f"{path}.character.scores.{n}", one.name, who.scores[n], *span)
            for n, one in enumerate(abilities.primary)
        ],
        "naming": naming,
    }
