"""What the guide says. Its numbers come from the battle's own rules."""

from typing import Any

from markupsafe import Markup

from flashpoint_engine.core.words import counted, figure, percent, signed
from flashpoint_engine.wargame.morale import morale_test

from ..shared.html import join, tag, with_links
from .game import Game
from .lessons import ORDER, Lesson
from .news import handful

TITLES: dict[Lesson, str] = {
    "move": "Move",
    "shoot": "Shoot",
    "cover": "Take cover",
    "orders": "Give an order",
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
                f"(W21), but a move into them has {percent(rules.terrain_speed)} of its Speed (W6)."
            )
        case "orders":
            return "Each turn you may give your whole force one order. Each has a price (W3)."
        case "charge":
            return (
                f"A charge reaches {figure(rules.charge_reach)} × Speed (W22). You strike, they "
                "strike back, and the side with more wounds tests its Morale (W25)."
            )
        case "morale":
            return (
                f"A squad that loses a fight, or {percent(rules.heavy_losses)} of its models, rolls "
                f"{morale_test(rules, 0).dice} (W27). Above its Morale, it runs (W28), and "
                "tests again each turn (W29)."
            )
    return (
        f"After {counted(rules.turns, 'turn')}, you score for each enemy unit destroyed, and for the "
        f"well if only you are within {figure(rules.objective_reach)}″ of it (W33)."
    )


_TASKS: dict[tuple[Lesson, str], str] = {
    ("move", "movement"): "{rule} Drag each unit toward its ✕, or just tap the ✕. Then press Move.",
    (
        "shoot",
        "movement",
    ): "Move closer, and keep the enemy in the shaded strip ahead of you (W19).",
    ("shoot", "attack"): "Tap a ringed enemy to see your odds, then press Fire. "
    "A unit shoots only at what lies ahead of it (W19).",
    ("cover", "movement"): "{rule} Take both squads into the long grass.",
    ("cover", "attack"): "Cover works for them too (W21). Before you fire, open “Why these odds” "
    "for a target behind the hedge, and for one in the open.",
    ("orders", "order"): "{rule} The enemy is close, so try “Charge!”.",
    ("charge", "order"): "You have yet to charge. Give an order that lets you move (W3).",
    ("charge", "movement"): "A unit may move and then charge (W22). Close in, the Major above all.",
    ("charge", "attack"): "Pick an enemy in reach, and press Charge. "
    "The odds show what each side stands to lose (W23).",
    ("win", "deployment"): "This round is new: lying low gives cover, at a cost in Speed (W5).",
    ("win", "attack"): "Two more attacks are open to you: suppression (W16) and grenades (W17).",
    ("win", "order"): "The lessons are over, and the enemy is now trying to win. {rule}",
}


def _last_test(game: Game) -> Markup | None:
    tests = [r for event in game.record.events for r in event.rolls if r.rule == "W26"]
    return handful(tests[-1]) if tests else None


def advice(game: Game, stage: str) -> dict[str, Any] | None:
    """The guide's card, for a round or for any other stage of play."""
    if not (lesson := game.lesson):
        return None
    if stage == "over":
        items = (
            tag("li", tag("b", f"{TITLES[each]}. "), with_links(_rule(game, each)))
            for each in ORDER[:-1]
        )
        return {"step": "", "title": "What to remember", "text": tag("ul", items)}
    text = _TASKS.get((lesson, stage), "{rule}").format(rule=_rule(game, lesson))
    return {
        "step": "" if lesson == "win" else f"Lesson {ORDER.index(lesson) + 1} of {len(ORDER) - 1}",
        "title": TITLES[lesson],
        "text": join(tag("p", with_links(text)), _last_test(game) if lesson == "morale" else None),
    }
