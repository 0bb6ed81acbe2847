"""Figures for the turn: initiative, orders, reserves, stance and movement (W1 to W7)."""

from itertools import combinations
from typing import Literal, get_args

from markupsafe import Markup

from flashpoint_engine.core.chance.dice import ScriptedDice, SeededDice
from flashpoint_engine.core.model import Model
from flashpoint_engine.core.settings import settings_of
from flashpoint_engine.core.words import counted, figure, percent, signed
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame import Order, Stance, WargameRules
from flashpoint_engine.wargame.combat.firing import aim
from flashpoint_engine.wargame.combat.troops import FiringGroup
from flashpoint_engine.wargame.forces.profiles import ORDER_NAMES
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.movement import Mover, chains, charge_reach, gap, linked, move_reach
from flashpoint_engine.wargame.turn import (
    ROUNDS,
    arrived_by,
    order_of_play,
    roll_initiative,
    roll_reserves,
)
from flashpoint_widgets.ui.charts import Bar, columns
from flashpoint_widgets.ui.html import join, tag
from flashpoint_widgets.ui.parts import dice, die, example, steps, table

PLAYERS = ("Ana", "Ben", "Cleo", "Dev")
ROUND_JOBS = {
    "initiative": "Roll to see who leads",
    "order": "Give your force one command",
    "deployment": "Call reserves, change stance",
    "movement": "Move and turn to face",
    "attack": "Shoot, then charge",
}
_GRUNT = SAMPLE_ROSTER.unit("Grunt")


def field(label: str, height: float, *shapes: object) -> Markup:
    """A patch of table seen from above, 360 units wide."""
    box = f"0 0 360 {height}"
    return tag("svg", shapes, viewBox=box, class_="fp-field", role="img", aria_label=label)


def base(x: float, y: float, width: float, side: str = "ours") -> Markup:
    return tag(
        "circle", cx=round(x, 1), cy=round(y, 1), r=round(width / 2, 1), class_=f"fp-field-{side}"
    )


def effects(row: Model) -> str:
    """What an order or a stance does, in a few words."""
    limits = {
        "may_move": "no moving",
        "may_shoot": "no shooting",
        "binds_vehicles": "infantry only",
    }
    words = []
    for setting in settings_of(row):
        if isinstance(setting.value, bool):
            words += [] if setting.value else [limits[setting.key]]
        elif setting.value:
            words.append(
                f"{signed(float(setting.value))} {setting.title}".replace(" Cover", " cover")
            )
    return ", ".join(words) or "no change"


def rounds(edition: Edition) -> Markup:
    turns = counted(edition.rules.wargame.turns, "turn")
    items = (
        tag("li", tag("b", name.capitalize()), tag("span", ROUND_JOBS[name])) for name in ROUNDS
    )
    return join(
        tag("ol", items, class_="fp-turn-rounds"),
        tag("p", f"Then back to the top, until you have played {turns}.", class_="fp-hint"),
    )


def initiative(edition: Edition, players: int, roll: int) -> Markup:
    """A seeded roll for initiative, and the order of play that follows."""
    rules = edition.rules.wargame
    result = roll_initiative(rules, PLAYERS[:players], SeededDice(f"initiative {roll}"))
    throws = (
        tag(
            "div",
            (tag("span", name, " ", die(face)) for name, face in throw),
            tag("span", "the tie-break", class_="fp-hint") if number else None,
            class_="fp-dice",
        )
        for number, throw in enumerate(result.throws)
    )
    return join(throws, steps(result.steps), _order_of_play(rules, result.players))


def _order_of_play(rules: WargameRules, players: tuple[str, ...]) -> Markup:
    play = order_of_play(rules, players)
    place = {move: number for number, move in enumerate(play.moves, 1)}
    rows = [
        (round_.capitalize(), *(place.get((name, round_), "–") for name in players))
        for round_ in ROUNDS[1:]
    ]
    caption = f"{play.steps[0].text} Follow the numbers."
    return table(caption, ["Round", *players], rows, class_="fp-numbers")


def initiative_reading(edition: Edition, reading: str) -> Markup:
    """The order of play under one reading of W2, or under the reader's own."""
    rules = edition.rules.wargame
    return _order_of_play(rules.but(initiative=reading or rules.initiative), PLAYERS[:2])


def stances(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    rows = [
        (name.capitalize(), effects(rules.stance(name)), *_grunt_can(rules, None, name)[::2])
        for name in get_args(Stance)
    ]
    return table("Stances", ["Stance", "Effect", "A Grunt moves", "and hits on"], rows)


def _grunt_can(rules: WargameRules, order: Order | None, stance: Stance) -> tuple[str, str, str]:
    mover = Mover(speed=_GRUNT.speed, order=order, stance=stance)
    rifle = SAMPLE_ROSTER.ranged(_GRUNT)[0]
    group = FiringGroup(
        weapon=rifle, models=1, accuracy=_GRUNT.accuracy, distance=1, order=order, stance=stance
    )
    shot = aim(rules, group)
    move, charge = (
        "no" if reach.barred else f"{figure(reach.inches)}″"
        for reach in (move_reach(rules, mover), charge_reach(rules, mover))
    )
    return move, charge, "no shot" if shot.barred else shot.hit.words


def orders_example(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    names: dict[Order | None, str] = {None: "No order"} | ORDER_NAMES
    rows = [
        (
            join(
                name, order and tag("small", effects(rules.order(order)), class_="fp-turn-effects")
            ),
            *_grunt_can(rules, order, "standing"),
        )
        for order, name in names.items()
    ]
    head = ["Order", "Moves", "Charges", "Rifle hits on"]
    caption = f"Speed {_GRUNT.speed} and Accuracy {_GRUNT.accuracy}, standing in the open"
    return example("One Grunt, four choices", table(caption, head, rows, class_="fp-numbers"))


def reserves_example(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    told = []
    for turn, face in enumerate((2, 5), 1):
        roll = roll_reserves(rules, ScriptedDice([face]), "Ana's platoon")
        told += [
            dice([face], f"Turn {turn}", good=[roll.arrives]),
            steps(roll.steps),
        ]
        if roll.arrives:
            break
    scale = 84 / max(rules.reserves_depth, 6)
    depth, width = rules.reserves_depth * scale, rules.base_size * scale
    picture = field(
        f"Reserves are placed within {figure(rules.reserves_depth)} inches of their own edge",
        140,
        tag("rect", x=0, y=116 - depth, width=360, height=depth, class_="fp-field-reach"),
        tag("path", d="M0 116h360", class_="fp-field-edge"),
        tag("path", d=f"M50 116v{-depth}m-5 0h10", class_="fp-field-line"),
        tag("text", f"{figure(rules.reserves_depth)}″", x=32, y=120 - depth / 2),
        (base(190 + (n - 2) * width * 2, 116 - depth / 2, width) for n in range(5)),
        tag("text", "toward the enemy ↑", x=180, y=20),
        tag("text", "Ana's table edge", x=180, y=133),
    )
    return example("Late to the battle", told, picture)


def reserves_odds(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    chances = {turn: arrived_by(rules, turn) for turn in range(1, min(rules.turns, 5) + 1)}
    rows = [Bar(str(turn), chance, percent(chance)) for turn, chance in chances.items()]
    soon = min(rules.turns, 2)
    caption = f"A reserve has arrived by turn {soon} in {percent(chances[soon])} of games."
    return columns(caption, "By turn", "Arrived", rows, full=1)


def reach(
    edition: Edition, speed: int, order: Order | Literal[""], stance: Stance, terrain: bool
) -> Markup:
    """A move and a charge, drawn to scale. No order is "", as a Dropdown shows None as blank."""
    rules, mover = edition.rules.wargame, Mover(speed=speed, order=order or None, stance=stance)
    move = move_reach(rules, mover, terrain=terrain)
    charge = charge_reach(rules, mover, terrain=terrain)
    scale = 300 / max(move.inches, charge.inches, 14)
    width = min(rules.base_size * scale, 32)
    shapes: list[object] = []
    if terrain:
        shapes.append(tag("rect", x=4, y=4, width=62, height=112, rx=14, class_="fp-field-terrain"))
    for y, name, far in ((38, "Move", move), (92, "Charge", charge)):
        length = round(far.inches * scale, 1)
        said = f"{name}: not allowed" if far.barred else f"{name}: {figure(far.inches)}″"
        class_ = "fp-field-reach" if far is move else "fp-field-charge"
        shapes += [
            tag("rect", x=44, y=y - 9, width=length, height=18, class_=class_),
            base(44 + length - width / 2, y, width, "ghost"),
            base(44 - width / 2, y, width),
            tag("text", said, x=74, y=y - 16, class_="fp-field-start"),
        ]
    label = f"It can move {figure(move.inches)} inches, and charge {figure(charge.inches)}"
    return join(field(label, 120, shapes), steps(dict.fromkeys(move.steps + charge.steps)))


def coherency(edition: Edition, apart: float) -> Markup:
    """Five models, two of which drift away from the other three."""
    rules = edition.rules.wargame
    size = rules.base_size
    step = size + 0.75
    far = 2 * step + size + apart
    centres = [(0.0, 0.0), (step, 0.75), (2 * step, 0.0), (far, 0.0), (far + step, 0.75)]
    scale = 320 / (3 * step + 2 * size + 5)

    def at(centre: tuple[float, float]) -> tuple[float, float]:
        return round(20 + (centre[0] + size / 2) * scale, 1), round(48 + centre[1] * scale, 1)

    links = "".join(
        "M{} {}L{} {}".format(*at(one), *at(other))
        for one, other in combinations(centres, 2)
        if linked(rules, one, other)
    )
    widest = f"{figure(gap(rules, centres[2], centres[3]))}″"
    left, right = at(centres[2])[0] + size * scale / 2, at(centres[3])[0] - size * scale / 2
    count = len(chains(rules, centres))
    verdict = "One chain: the move is legal." if count == 1 else f"{count} chains: not allowed."
    picture = field(
        f"Five models with a gap of {widest}. {verdict}",
        104,
        tag("path", d=links, class_="fp-field-link"),
        tag("path", d=f"M{left:.1f} 32v-8H{right:.1f}v8", class_="fp-field-line"),
        tag("text", widest, x=round((left + right) / 2, 1), y=18),
        (base(*at(centre), size * scale) for centre in centres),
    )
    limit = f" Lines join models that are within {figure(rules.coherency)}″ of each other."
    return join(picture, tag("p", tag("b", verdict), limit))


def attack_example(edition: Edition) -> Markup:
    """Shooting and then charging, in one Attack round."""
    rules, unit, distance = edition.rules.wargame, SAMPLE_ROSTER.unit("Saborai"), 5
    group = FiringGroup(
        weapon=SAMPLE_ROSTER.ranged(unit)[0],
        models=unit.size(),
        accuracy=unit.accuracy,
        distance=distance,
        moved=True,
    )
    charge = charge_reach(rules, Mover(speed=unit.speed))
    ending = "That is far enough." if charge.inches >= distance else "That falls short."
    return example(
        "Pistols first",
        tag("p", f"Ben's {unit.name} end their move {distance}″ from the enemy. They shoot…"),
        steps(aim(rules, group).steps),
        tag("p", "…and then they try a charge."),
        steps(charge.steps),
        tag("p", f"{ending} Had they fought first, their pistols would have stayed silent."),
    )
