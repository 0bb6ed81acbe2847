"""The Attack round's panel: the legal targets, each way to attack, and its exact odds."""

from collections.abc import Iterator

from icepool import Die
from markupsafe import Markup

from flashpoint_engine.core.chance.trials import average
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import listed, percent, rounded
from flashpoint_engine.wargame.battle import Charge, Option, Shoot, ShotPlan
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join

from ..inputs import Selection
from ..playing.choosing import Aim, actions_of, aim_of, futile, kind_of, odds_of, targets_of
from ..playing.game import Game
from .stages import Panel, barred, button, extras, for_round, offer, row

_VERBS = {"shoot": "Fire", "suppress": "Suppress", "throw": "Throw", "charge": "Charge"}


def _name(option: Option) -> str:
    command, verb = option.command, _VERBS[kind_of(option.command)]
    if isinstance(option.plan, ShotPlan):
        return f"{verb}: {listed(dict.fromkeys(gun.weapon.name for gun in option.plan.guns))}"
    return f"{verb}: {command.weapon}" if isinstance(command, Shoot) and command.weapon else verb


def _names(options: list[Option]) -> str:
    """Of attacks that one reason bars. A plain "Fire" stands for each of its weapons."""
    names = dict.fromkeys(map(_name, options))
    return listed(n for n in names if ":" not in n or n.partition(":")[0] not in names)


def _mean(lost: Die[int]) -> str:
    return rounded(average(lost), 1)


def _chances(game: Game, command: Shoot | Charge) -> Iterator[str]:
    if not (odds := odds_of(game, command)):
        yield "Too many dice for exact odds."
        return
    if futile(odds):
        yield "It has no chance of any effect."
        return
    if odds.suppressed is not None:
        yield f"{percent(odds.suppressed)} to pin them down, with no wounds."
    for name, harm in odds.vehicles.items():
        whose = "" if name == command.target else f"{name}: "
        yield f"{whose}{percent(harm.wrecked)} to wreck, {percent(1 - harm.unharmed)} to harm."
    if (lost := odds.casualties.get(command.target)) is not None and not average(lost):
        yield "It cannot kill any of them."
    elif lost is not None:
        yield f"Kills {_mean(lost)} on average; {percent(1 - lost.probability(0))} to kill any."
    if runs := odds.retreats.get(command.target):
        yield f"{percent(runs)} to rout them."
    for lead, own in (("Also kills", False), ("You lose", True)):
        tolls = [
            _mean(lost) if isinstance(command, Charge) else f"{_mean(lost)} of {name}"
            for name, lost in odds.casualties.items()
            if name != command.target and average(lost)
            if own == (game.state.unit(name).player == command.player)
        ]
        if tolls:
            yield f"{lead} {listed(tolls)} on average."
    if runs := odds.retreats.get(command.unit):
        yield f"{percent(runs)} to be routed."


def _why(game: Game, aim: Aim) -> Markup:
    odds = odds_of(game, aim.chosen.command) if aim.chosen else None
    reasons: dict[Step, list[Option]] = {}
    for option in aim.options:
        if option.barred:
            reasons.setdefault(option.barred, []).append(option)
    bars = [barred(reason, _names(options)) for reason, options in reasons.items()]
    if not aim.chosen:
        return join(bars)
    return join(
        parts.folded("Why these odds", parts.steps(odds.steps)) if odds else None,
        parts.folded("Attacks that are not possible", bars) if bars else None,
    )


def _fine_points(game: Game, selection: Selection, aim: Aim) -> Iterator[object]:
    if not aim.chosen or not isinstance(shot := aim.chosen.command, Shoot):
        return
    if shot.model is not None and len(aim.marks) > 1:
        following = aim.marks[(aim.marks.index(shot.model) + 1) % len(aim.marks)]
        another = button("Throw at another model", "pick", {"unit": aim.target, "model": following})
        yield row("The mark", [another])
    target = game.state.unit(aim.target)
    weapons = dict.fromkeys(w.name for w in target.working.values()) if target.vehicle else ()
    if len(weapons) > 1 and not futile(odds_of(game, shot)):
        chips = [
            button(name, "cripple", {"text": name}, pressed=name == selection.cripple)
            for name in weapons
        ]
        yield row("Cripple first", chips, "named")


def attack(game: Game, selection: Selection) -> Panel:
    panel = for_round(game, selection, "Attack", "Pick a unit.")
    if not (name := selection.unit):
        return panel
    if aim := aim_of(game, selection):
        panel.title, panel.hint = f"{name} against {aim.target}", ""
        chips = [
            button(target, "pick", {"unit": target}, pressed=target == aim.target)
            for target in targets_of(game, name)
        ]
        cards = [
            button(
                _name(option),
                "attack",
                {"place": place},
                detail=" ".join(_chances(game, option.command)),
                pressed=place == aim.place,
            )
            for place, option in enumerate(aim.options)
            if option.plan
        ]
        others = targets_of(game, name) != [aim.target]
        # The odds come first, so that a phone shows them beside the button.
        choices = [row("Attacks", cards, "cards"), row("Target", chips if others else [], "named")]
        panel.body = [*choices, *panel.body]
        panel.body += [*_fine_points(game, selection, aim), _why(game, aim)]
        if aim.chosen:
            offer(panel, button(_VERBS[kind_of(aim.chosen.command)], "confirm"))
    else:
        panel.title = f"{name}: no attack to make"
        found = actions_of(game, name)
        bars = dict.fromkeys(found.get(kind) for kind in ("shoot", "charge"))
        panel.body.append(join(barred(bar) for bar in bars if bar))
    panel.body += extras(game, selection)
    return panel
