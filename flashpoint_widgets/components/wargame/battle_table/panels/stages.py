"""What the table asks of the reader at each stage, as words and buttons for play.js."""

from collections.abc import Iterator
from dataclasses import dataclass, field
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
    check,
    joins,
    reach,
    refusal,
    why_not,
)
from flashpoint_engine.wargame.combat.rolls import Need
from flashpoint_engine.wargame.forces.profiles import ORDER_NAMES
from flashpoint_engine.wargame.sight.lines import unit_sight
from flashpoint_widgets.figures.wargame.turn import effects
from flashpoint_widgets.ui.html import join, rule_link, tag

from ..guide import lessons
from ..inputs import Draft, Selection
from ..playing import drafting
from ..playing.choosing import actions_of, can, first_shot, has_work, own_units
from ..playing.game import Game

Button = dict[str, Any]
_TURN = 15
_DEEDS = {"movement": ("moved",), "attack": ("shot", "charged")}


@dataclass
class Panel:
    title: str
    hint: object = ""
    body: list[object] = field(default_factory=list)
    """In order: Markup, and the dicts that `row` makes."""
    primary: Button | None = None
    secondary: Button | None = None


def button(label: str, act: str, args: dict[str, Any] | None = None, **more: object) -> Button:
    """`more` may have `name` (for a symbol), `detail`,  `pressed`, `mark` and `off`."""
    return {"label": label, "act": act, "args": args or {}, **more}


def playing(label: str, command: Command, **more: object) -> Button:
    return button(label, "play", command.model_dump(mode="json"), **more)


def row(name: str, buttons: list[Button], kind: str = "chips") -> dict[str, Any]:
    return {"name": name, "kind": kind, "buttons": buttons}


def barred(step: Step, subject: str = "") -> Markup:
    lead = tag("b", f"{subject}: ") if subject else None
    return tag("p", lead, step.text, " ", rule_link(step.rule), class_="fp-barred")


def for_round(game: Game, selection: Selection, title: str, hint: object) -> Panel:
    """With a button for each unit that the round concerns, and one that ends it."""
    state, chips = game.state, []
    working = {name: has_work(game, name) for name in own_units(game)}
    for name, work in working.items():
        spent = state.round in _DEEDS and not work
        done = spent and not state.unit(name).done.isdisjoint(_DEEDS[state.round])
        mark = "done" if done else "idle" if spent else None
        chips.append(
            button(name, "pick", {"unit": name}, pressed=name == selection.unit, mark=mark)
        )
    panel = Panel(title, hint, [row("Your units", chips)])
    panel.primary = playing(f"End {state.round.title()}", Pass(**state.stamp))
    if following := next((n for n, work in working.items() if work and n != selection.unit), None):
        offer(panel, button("Next unit", "pick", {"unit": following}))
    return panel


def offer(panel: Panel, primary: Button) -> None:
    """A new main button. The one that ends the round moves aside."""
    panel.secondary = panel.secondary or {**(panel.primary or {}), "label": "End round"}
    panel.primary = primary


def extras(game: Game, selection: Selection) -> Iterator[object]:
    """Joining, leaving and falling back, when they apply."""
    if not (name := selection.unit) or selection.draft or not game.taught("win"):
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


def order(game: Game, selection: Selection) -> Panel:
    stamp = game.state.stamp
    cards = [
        playing(words, GiveOrder(**stamp, order=name), detail=effects(game.rules.order(name)))
        for name, words in ORDER_NAMES.items()
    ]
    hint = join("It binds your whole force for this turn. ", rule_link("W3"))
    panel = Panel("Give an order", hint, [row("Orders", cards, "tiles"), *extras(game, selection)])
    panel.primary = playing("No order", Pass(**stamp))
    if game.lesson in ("orders", "charge"):
        panel.secondary = panel.primary
        panel.primary = playing("Order the charge", GiveOrder(**stamp, order="charge"))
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


def deployment(game: Game, selection: Selection) -> Panel:
    rules, state, name = game.rules, game.state, selection.unit
    hint = join("Change a unit's stance, or carry on. ", rule_link("W5"))
    panel = for_round(game, selection, "Deploy", hint)
    if not name:
        return panel
    if draft := drafting.draft_of(game, selection):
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
        panel.body.append(row("Stance", cards, "tiles"))
    elif bar := actions_of(game, name).get("call"):
        panel.body.append(barred(bar, name))
    panel.body += extras(game, selection)
    return panel


def _outlook(game: Game, unit: Unit) -> Markup:
    """What the unit could shoot from where it would stand, and what cover it would have."""
    shots, covers, why = [], dict[str, list[str]](), None
    for enemy in game.state.enemies(unit.player):
        state, shot = first_shot(game, unit, enemy.name)
        if shot and isinstance(shot.plan, ShotPlan):
            cover = shot.plan.cover
            shots.append(enemy.name if cover == "none" else f"{enemy.name} (in {cover} cover)")
        why = why_not(game.rules, state, unit, "shoot")
        if (sight := unit_sight(game.rules, enemy.shapes, unit.shapes, state.obstacles)).pairs:
            covers.setdefault(sight.cover, []).append(enemy.name)
    fire = join(why.text, " ", rule_link(why.rule)) if why else listed(shots)
    seen = "; ".join(f"{cover} from {listed(names)}" for cover, names in covers.items())
    return tag(
        "dl",
        tag("dt", "Targets"),
        tag("dd", fire or "none from here"),
        tag("dt", "Its cover"),
        tag("dd", seen or "no enemy is looking this way"),
        class_="fp-outlook",
    )


def movement(game: Game, selection: Selection) -> Panel:
    rules, state = game.rules, game.state
    panel = for_round(game, selection, "Move your units", "Pick a unit.")
    if not (name := selection.unit):
        return panel
    unit = state.unit(name)
    if can(game, name, "move"):
        far, slow = (figure(reach(rules, state, name, terrain=t).inches) for t in (False, True))
        panel.title = f"{name}: up to {far}″" + f", or {slow}″ in terrain" * game.taught("cover")
        panel.hint = "Drag it or tap a spot. Tap an enemy to face it."
        if selection.model is not None:
            panel.hint = f"Drag any of its {counted(len(unit.figures), 'model')}."
        goal = lessons.goal(game.lesson, state, unit)
        heading = {"x": goal[0], "y": goal[1]} if goal else None
        offer(
            panel, button("Head for ✕", "steer", heading) if goal else button("Move", "", off=True)
        )
    elif can(game, name, "face"):
        panel.title = f"{name} can still turn"
        panel.hint = "Tap an enemy to face it, or drag the handle."
    if selection.draft:
        _drafted(game, panel, selection.draft)
    if (bar := actions_of(game, name).get("move")) and "moved" not in unit.done:
        panel.body.append(barred(bar, name))
    if unit.place == "table" and game.taught("shoot"):
        placed = drafting.after(state, selection.draft) if selection.draft else unit
        panel.body.append(join() if selection.dragging else _outlook(game, placed))
        panel.body.append(row("Fine control", list(_tools(game, selection, placed))))
    panel.body += extras(game, selection)
    return panel


def _tools(game: Game, selection: Selection, unit: Unit) -> Iterator[Button]:
    if not can(game, unit.name, "face"):
        return
    ids = [model.id for model in unit.figures]
    facing = unit.figure(ids[0] if selection.model is None else selection.model).at.facing
    yield button("↺", "turn", {"facing": (facing - _TURN) % 360}, name="Turn left")
    yield button("↻", "turn", {"facing": (facing + _TURN) % 360}, name="Turn right")
    if len(ids) > 1:
        singly = selection.model is not None
        yield button("Single models", "singly", {"on": not singly}, pressed=singly)
    if selection.model is not None:
        following = ids[(ids.index(selection.model) + 1) % len(ids)]
        yield button("Next model", "pick", {"unit": unit.name, "model": following})
    if isinstance(selection.draft, Move) and game.taught("win"):
        yield button("Waypoint", "bend")
