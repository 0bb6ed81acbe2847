"""What the table asks of the reader at each stage, as words and buttons for play.js."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from markupsafe import Markup

from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted, figure, listed
from flashpoint_engine.wargame import Stance
from flashpoint_engine.wargame.battle import (
    Arrive,
    CallReserve,
    Command,
    FallBack,
    GiveOrder,
    Leave,
    Move,
    Pass,
    SetStance,
    ShotPlan,
    Unit,
    attack_options,
    check,
    joins,
    reach,
    refusal,
)
from flashpoint_engine.wargame.profiles import ORDER_NAMES
from flashpoint_engine.wargame.rolls import Need
from flashpoint_engine.wargame.sight_lines import unit_sight

from ..figures.turn import effects
from ..shared.html import join, rule_link, tag
from . import drafting
from .choosing import actions_of, can, has_work, own_units
from .game import Game
from .inputs import Draft, Hand

Button = dict[str, Any]


@dataclass
class Panel:
    title: str
    hint: object = ""
    body: list[object] = field(default_factory=list)
    """In order: Markup, and the dicts that `row` makes."""
    primary: Button | None = None
    secondary: Button | None = None


def button(label: str, act: str, args: dict[str, Any] | None = None, **more: object) -> Button:
    """`more` may have `detail`, `pressed` and `done`."""
    return {"label": label, "act": act, "args": args or {}, **more}


def playing(label: str, command: Command, **more: object) -> Button:
    return button(label, "play", command.model_dump(mode="json"), **more)


def row(name: str, buttons: list[Button], kind: str = "chips") -> dict[str, Any]:
    return {"name": name, "kind": kind, "buttons": buttons}


def barred(step: Step, subject: str = "") -> Markup:
    lead = tag("b", f"{subject}: ") if subject else None
    return tag("p", lead, step.text, " ", rule_link(step.rule), class_="fp-barred")


def for_round(game: Game, hand: Hand, title: str, hint: object) -> Panel:
    """With a button for each unit that the round concerns, and one that ends it."""
    names, state = own_units(game), game.state
    working = {name: has_work(game, name) for name in names}
    tick = state.round in ("movement", "attack")
    chips = [
        button(name, "pick", {"unit": name}, pressed=name == hand.unit, done=tick and not work)
        for name, work in working.items()
    ]
    end = playing(f"End {state.round.title()}", Pass(**state.stamp))
    panel = Panel(title, hint, [row("Your units", chips)])
    panel.primary, panel.secondary = (None, end) if any(working.values()) else (end, None)
    return panel


def offer(panel: Panel, primary: Button) -> None:
    panel.primary, panel.secondary = primary, panel.secondary or panel.primary


def extras(game: Game, hand: Hand) -> Iterator[object]:
    """Joining, leaving and falling back, when they apply."""
    if not (name := hand.unit) or hand.draft or not game.taught("win"):
        return
    stamp, found = game.state.stamp, actions_of(game, name)
    buttons = [
        playing(f"Join {join.squad}", join)
        for join in (joins(game.rules, game.state, name) if can(game, name, "join") else ())
    ]
    if can(game, name, "leave"):
        buttons.append(playing("Leave the squad", Leave(**stamp, unit=name)))
    if can(game, name, "fall_back"):
        buttons.append(playing("Fall back from the fight", FallBack(**stamp, unit=name)))
    yield row("Other actions", buttons)
    if bar := found.get("leave"):
        yield barred(bar)


def order(game: Game, hand: Hand) -> Panel:
    stamp = game.state.stamp
    cards = [
        playing(words, GiveOrder(**stamp, order=name), detail=effects(game.rules.order(name)))
        for name, words in ORDER_NAMES.items()
    ]
    hint = join("It binds your whole force for this turn. ", rule_link("W3"))
    panel = Panel("Give an order", hint, [row("Orders", cards, "cards"), *extras(game, hand)])
    panel.primary = playing("No order", Pass(**stamp))
    return panel


def _drafted(game: Game, panel: Panel, draft: Draft) -> None:
    if bar := refusal(game.rules, game.state, draft):
        panel.body.append(barred(bar, "Not yet legal"))
    label = "Place here" if isinstance(draft, Arrive) else "Turn"
    if isinstance(draft, Move):
        label = "Move"
        if not bar:
            plan = check(game.rules, game.state, draft)
            label = f"Move {figure(plan.inches, 1)}″"
            if plan.terrain:
                panel.body.append(barred(plan.reach.steps[-1]))
    offer(panel, button(label, "confirm"))


def deployment(game: Game, hand: Hand) -> Panel:
    rules, state, name = game.rules, game.state, hand.unit
    hint = join("Change a unit's stance, or carry on. ", rule_link("W5"))
    panel = for_round(game, hand, "Deploy", hint)
    if not name:
        return panel
    if draft := drafting.draft_of(game, hand):
        panel.title = f"Place {name}"
        panel.hint = join("Drag it, or tap a spot in the shaded strip. ", rule_link("W4"))
        _drafted(game, panel, draft)
    elif can(game, name, "call"):
        need = Need("W4", rules.reserves_arrive_on, low_is_good=False).told("arrives")
        panel.hint = join(f"{name}: in reserve, and {need}. ", rule_link("W4"))
        offer(panel, playing("Roll to arrive", CallReserve(**state.stamp, unit=name)))
    elif can(game, name, "stance"):
        cards = [
            playing(
                stance.title(),
                SetStance(**state.stamp, unit=name, stance=stance),
                detail=effects(rules.stance(stance)),
                pressed=stance == state.unit(name).stance,
            )
            for stance in get_args(Stance)
        ]
        panel.body.append(row("Stance", cards, "cards"))
    elif bar := actions_of(game, name).get("call"):
        panel.body.append(barred(bar, name))
    panel.body += extras(game, hand)
    return panel


def _outlook(game: Game, unit: Unit) -> Markup:
    """What the unit could shoot from where it would stand, and what cover it would have."""
    state = replace(game.state.with_units([unit]), agenda=((unit.player, "attack"),))
    shots, covers, why = [], dict[str, list[str]](), None
    for enemy in state.enemies(unit.player):
        for option in attack_options(game.rules, state, unit.name, enemy.name):
            if isinstance(option.plan, ShotPlan):
                cover = option.plan.cover
                shots.append(enemy.name if cover == "none" else f"{enemy.name} ({cover} cover)")
            elif option.barred and option.barred.rule in ("W3", "W10"):
                why = option.barred
            break
        if (sight := unit_sight(game.rules, enemy.shapes, unit.shapes, state.obstacles)).pairs:
            covers.setdefault("no" if sight.cover == "none" else sight.cover, []).append(enemy.name)
    fire = join(why.text, " ", rule_link(why.rule)) if why and not shots else None
    seen = "; ".join(f"{cover} cover from {listed(names)}" for cover, names in covers.items())
    return tag(
        "dl",
        tag("dt", "Can shoot"),
        tag("dd", fire or listed(shots) or "nothing from here"),
        tag("dt", "Has"),
        tag("dd", seen or "no enemy looking at it"),
        class_="fp-outlook",
    )


def movement(game: Game, hand: Hand) -> Panel:
    rules, state = game.rules, game.state
    panel = for_round(game, hand, "Move your units", "Pick a unit.")
    if not (name := hand.unit):
        return panel
    unit, found = state.unit(name), actions_of(game, name)
    if can(game, name, "move"):
        far, slow = (figure(reach(rules, state, name, terrain=t).inches) for t in (False, True))
        panel.title = f"{name}: up to {far}″, or {slow}″ in terrain"
        panel.hint = "Drag it, or tap where it should go. Tap an enemy to face it."
        if hand.single:
            panel.hint = f"Drag any of its {counted(len(unit.figures), 'model')}."
    elif can(game, name, "face"):
        panel.title = f"{name} can still turn"
        panel.hint = "Tap an enemy to face it, or drag the round handle."
    if hand.draft:
        _drafted(game, panel, hand.draft)
    if (bar := found.get("move")) and "moved" not in unit.done:
        panel.body.append(barred(bar, name))
    if unit.place == "table":
        placed = drafting.after(state, hand.draft) if hand.draft else unit
        panel.body.append(join() if hand.dragging else _outlook(game, placed))
        panel.body.append(row("Fine control", list(_tools(game, hand, placed))))
    panel.body += extras(game, hand)
    return panel


def _tools(game: Game, hand: Hand, unit: Unit) -> Iterator[Button]:
    if not can(game, unit.name, "face"):
        return
    ids = [model.id for model in unit.figures]
    facing = unit.figure(ids[0] if hand.model is None else hand.model).at.facing
    yield button("↺ Left", "turn", {"facing": (facing - 15) % 360})
    yield button("↻ Right", "turn", {"facing": (facing + 15) % 360})
    if len(ids) > 1:
        yield button("Single models", "singly", {"on": not hand.single}, pressed=hand.single)
    if hand.model is not None:
        following = ids[(ids.index(hand.model) + 1) % len(ids)]
        yield button("Next model", "pick", {"unit": unit.name, "model": following})
    if isinstance(hand.draft, Move) and game.taught("win"):
        yield button("Waypoint", "bend")
