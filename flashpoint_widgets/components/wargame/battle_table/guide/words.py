"""What the guide says. Its numbers come from the battle's own rules."""

import re

from markupsafe import Markup

from flashpoint_engine.core.words import counted, figure, percent, signed
from flashpoint_engine.wargame.combat.morale import morale_test
from flashpoint_widgets.ui.html import join, tag, with_links

from ..inputs import Selection
from ..panels.news import handful
from ..playing.choosing import aim_of, cover_against
from ..playing.game import Game
from .lessons import ORDER, Lesson

TITLES: dict[Lesson, str] = {
    "move": "Move",
    "shoot": "Shoot",
    "cover": "Cover",
    "orders": "Orders",
    "charge": "Charge",
    "morale": "Morale",
    "win": "Now win it",
}


def _rule(game: Game, lesson: Lesson) -> str:
    """The whole lesson in a sentence or two."""
    rules = game.rules
    match lesson:
        case "move":
            return "Once a turn, each unit may move as many inches as its Speed (W6)."
        case "shoot":
            return (
                "Each shot is one die, and hits on Accuracy or lower (W12). "
                "Each hit rolls again to wound, and there high is good (W14)."
            )
        case "cover":
            return (
                f"Grass and hedges give {signed(rules.cover.light_bonus)} Defence against shooting "
                f"(W21), but cut a move to {percent(rules.terrain_speed)} (W6)."
            )
        case "orders":
            return "One order a turn binds your whole force, and each has a price (W3)."
        case "charge":
            return (
                f"A charge reaches {figure(rules.charge_reach)} × Speed (W22). You strike, they "
                "strike back, and the side with more wounds tests its Morale (W25)."
            )
        case "morale":
            return (
                f"A squad that loses a fight, or {percent(rules.heavy_losses)} of its models, "
                f"rolls {morale_test(rules, 0).dice} (W27). Above its Morale, it runs (W28), and "
                "tests again each turn (W29)."
            )
    return (
        f"After {counted(rules.turns, 'turn')}, you score for each enemy unit destroyed, and "
        f"for the well if only you are within {figure(rules.objective_reach)}″ of it (W33)."
    )


_UNDER_FIRE = "The enemy has its go too (W2). You will learn to shoot next."
_TASKS: dict[tuple[Lesson, str], str] = {
    ("move", "movement"): "{rule} Drag each one toward its ✕.",
    ("move", "watching"): _UNDER_FIRE,
    ("move", "report"): _UNDER_FIRE,
    ("shoot", "movement"): "Move closer, and keep the enemy in the yellow strip ahead (W19).",
    ("shoot", "attack"): "A unit shoots at what lies ahead of it (W19). See the odds, then Fire.",
    ("cover", "movement"): "{rule} Take both squads into the grass.",
    ("cover", "attack"): "{target}Grass that you stand in does not spoil your aim (W20).",
    ("orders", "order"): "{rule} Try “Charge!”.",
    ("charge", "order"): "You have yet to charge. Give an order that lets you move (W3).",
    ("charge", "movement"): "A unit may move and then charge (W22). Close in, the Major above all.",
    ("charge", "attack"): "They will strike back (W24), so weigh what each side stands to lose.",
    ("morale", "order"): "{rule} Now make one of theirs run.",
    ("morale", "movement"): "To make a squad run (W27), head for the well and face one.",
    ("morale", "attack"): "Pick the attack with the best chance “to rout them”, or else the one "
    "that kills most, and watch for their test (W26).",
    ("win", "deployment"): "Lying low gives cover, at a cost in Speed (W5).",
    ("win", "attack"): "You may also suppress (W16), and throw grenades up close (W17).",
    ("win", "order"): "The enemy is now trying to win too. {rule}",
}


def _last_test(game: Game) -> Markup | None:
    tests = [r for event in game.record.events for r in event.rolls if r.rule == "W26"]
    return handful(tests[-1]) if tests else None


def _target(game: Game, selection: Selection) -> str:
    """The cover of whatever is being aimed at."""
    if not (aim := aim_of(game, selection)) or not aim.chosen:
        return ""
    if (cover := cover_against(aim.chosen)) == "none":
        return f"Nothing shelters {aim.target} from here. "
    return f"{aim.target} have {cover} cover: see “Why these odds”. "


def _linked(text: str) -> Markup:
    return with_links(re.sub(r"\((W\d+)\)", r"\1", text))


def advice(game: Game, stage: str, selection: Selection) -> Markup | None:
    """The guide's card, for a round or for any other stage of play."""
    if not (lesson := game.lesson):
        return None
    if stage == "over":
        items = (
            tag("li", tag("b", f"{TITLES[each]}. "), _linked(_rule(game, each)))
            for each in ORDER[:-1]
        )
        return join(tag("b", "What to remember"), tag("ul", items))
    if lesson == "win" and (lesson, stage) not in _TASKS:
        return None
    text = _TASKS.get((lesson, stage), "{rule}").format(
        rule=_rule(game, lesson), target=_target(game, selection) if stage == "attack" else ""
    )
    step = f"{ORDER.index(lesson) + 1} of {len(ORDER) - 1}"
    return join(
        tag(
            "p",
            tag("span", step, class_="fp-label") if lesson != "win" else None,
            tag("b", f"{TITLES[lesson]}. "),
            _linked(text),
        ),
        _last_test(game) if lesson == "morale" and stage == "movement" else None,
    )
