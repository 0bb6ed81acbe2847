"""Worked examples of sight and cover, each drawn and judged by the engine."""

from collections.abc import Sequence

from markupsafe import Markup

from flashpoint_engine.core.words import counted, figure, percent, rounded
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame import Cover, Shooter, Shooting, Squad, WargameRules
from flashpoint_engine.wargame.combat.firing import cover_bonus
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.sight.lines import sees, unit_sight
from flashpoint_engine.wargame.sight.pieces import Base, Footprint, Hull
from flashpoint_engine.wargame.sight.question import look
from flashpoint_engine.wargame.sight.steps import (
    cover_words,
    lane_name,
    screen_steps,
    share_words,
    side_step,
    unit_steps,
)
from flashpoint_engine.wargame.sight.stock import TerrainPiece
from flashpoint_widgets.components.wargame.sight_sandbox import overlays
from flashpoint_widgets.components.wargame.sight_sandbox.examples import EXAMPLE_TABLES, piece
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.board.drawing import model_piece, note, picture, terrain_pieces
from flashpoint_widgets.ui.board.terrain import Table
from flashpoint_widgets.ui.html import join, tag

_CLOSE_UP = Table(width=9, depth=4)
_COVERS: tuple[Cover, ...] = ("none", "light", "heavy")


def _base(rules: WargameRules, x: float, y: float, facing: float = 180) -> Base:
    return Base(x, y, rules.base_size / 2, facing)


def _picture(
    table: Table,
    viewers: Sequence[Footprint],
    targets: Sequence[Footprint],
    terrain: Sequence[TerrainPiece],
    label: str,
    under: object,
    over: object = None,
) -> Markup:
    models = [model_piece(m, 0, "", "ours") for m in viewers]
    models += (
        model_piece(m, 0, "", "accent" if isinstance(m, Hull) else "theirs") for m in targets
    )
    return picture(table, [*terrain_pieces(terrain), *models], label, under, over)


def _beside(*cells: object) -> Markup:
    return tag("div", cells, class_="fp-sight-cases")


def lane(edition: Edition) -> Markup:
    rules, table = edition.rules.wargame, Table(width=16, depth=10)
    viewer, name = _base(rules, 4, 5, 0), lane_name(rules)
    spots = {"A": (14, 4.5), "B": (11, 8), "C": (8, 1.2), "D": (1.5, 5)}
    targets = {letter: _base(rules, *spot) for letter, spot in spots.items()}
    where = {
        "A": "far ahead",
        "B": "ahead and to the right",
        "C": "nearer, but further out to the left",
        "D": "close behind",
    }
    verdicts = (
        tag(
            "p",
            tag("strong", letter),
            f" is {where[letter]}: ",
            tag("strong", "not seen" if sees(rules, viewer, target, ()) is None else "seen"),
            ".",
        )
        for letter, target in targets.items()
    )
    letters = (note(letter, x + 1.1, y) for letter, (x, y) in spots.items())
    label = f"A sentry's {name}, and four enemies lettered A to D"
    under = overlays.lanes(rules, table, [viewer])
    drawn = _picture(table, [viewer], list(targets.values()), (), label, under, letters)
    intro = tag("p", f"The sentry's arrow shows its facing, and the shaded ground is its {name}.")
    words = tag("div", intro, verdicts, class_="fp-stack")
    return parts.example("A sentry and four enemies", _beside(drawn, words))


def _close_up(rules: WargameRules, title: str, *terrain: TerrainPiece, verdict: bool) -> Markup:
    viewer, target = _base(rules, 1, 2, 0), _base(rules, 7.4, 2)
    obstacles = [each.obstacle() for each in terrain]
    answer = look(rules, viewer, target, obstacles)
    under = overlays.shadows(_CLOSE_UP, viewer, obstacles), overlays.fan(viewer, answer.screen)
    over = overlays.hidden_part(answer.screen)
    if verdict:
        covered, blocked = (share_words(rules, share) for share in answer.screen.shares)
        text = f"Covered {covered}, blocked {blocked}. {answer.steps[-1].text}"
    else:
        text = " ".join(step.text for step in screen_steps(rules, answer.screen))
    return tag(
        "figure",
        _picture(_CLOSE_UP, [viewer], [target], terrain, title, under, over),
        overlays.gauge(answer.screen),
        tag("figcaption", tag("strong", f"{title}. "), text),
    )


def shares(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    wall, hedge = piece("wall", 4.5, 3.05, 1.9, 0.6), piece("hedge", 5.4, 0.95, 1.9, 0.8)
    return parts.example(
        "Measuring what is hidden",
        _beside(
            _close_up(rules, "A high wall", wall, verdict=False),
            _close_up(rules, "The same wall, and a hedge", wall, hedge, verdict=False),
        ),
        tag("p", "The bar under each picture is the target's width, enlarged.", class_="fp-hint"),
        overlays.key(),
    )


def exceptions(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    edge = rules.base_size / 2
    own, behind = piece("low_wall", 1.2 + edge, 2, 3, 0.4), piece("wall", 7.7 + edge, 2, 3, 0.6)
    return parts.example(
        "Terrain that does not count",
        _beside(
            _close_up(rules, "The viewer's own low wall", own, verdict=False),
            _close_up(rules, "A wall behind the target", behind, verdict=False),
        ),
    )


def cover_table(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    bands = rules.cover
    rows = [
        (f"More than {figure(bands.hidden_above)}% blocked", "cannot be seen"),
        (f"{figure(bands.heavy_from)}% or more blocked", f"has {cover_words(rules, 'heavy')}"),
        (f"{figure(bands.light_from)}% or more covered", f"has {cover_words(rules, 'light')}"),
        ("Anything less", f"has {cover_words(rules, 'none')}"),
    ]
    return parts.table("Use the first row that fits", ["How much is hidden", "The target"], rows)


def cover_cases(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    cases = {
        "A wall's end": piece("wall", 4.5, 3.05, 1.8, 0.6),
        "More of the wall": piece("wall", 4.5, 2.8, 1.8, 0.6),
        "All of the wall": piece("wall", 4.5, 2.2, 1.8, 0.6),
        "Long grass": piece("grass", 7, 2, 3.4, 3.4),
    }
    drawn = (_close_up(rules, title, terrain, verdict=True) for title, terrain in cases.items())
    return parts.example("Four places to stand", _beside(drawn))


def cover_worth(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    firers, quarry = SAMPLE_ROSTER.unit("Legionaries"), SAMPLE_ROSTER.unit("Grunt")
    weapon, models = SAMPLE_ROSTER.ranged(firers)[0], firers.size()
    rows = []
    for cover in _COVERS:
        odds = Shooting(
            shooter=Shooter(models=models, accuracy=firers.accuracy),
            weapon=weapon,
            distance=weapon.effective_range,
            target=Squad(
                models=quarry.size(),
                hit_points=quarry.hit_points,
                defence=quarry.defence,
                morale=quarry.morale,
                cover=cover,
            ),
        ).answer(rules)
        rows.append(
            (
                cover.capitalize(),
                quarry.defence + cover_bonus(rules, cover, "standing")[0],
                odds.detail.shots[0].wound.words,
                rounded(odds.casualties.mean(), 1),
                percent(odds.casualties.probability(quarry.size())),
            )
        )
    caption = (
        f"{models} {firers.name} fire at {counted(quarry.size(), quarry.name)} "
        f"(Damage {weapon.damage}, Defence {quarry.defence})"
    )
    head = ["Cover", "Defence with it", "A hit wounds", "Average lost", "Wiped out"]
    return parts.example(
        "What cover is worth", parts.table(caption, head, rows, class_="fp-numbers")
    )


def squads(edition: Edition) -> Markup:
    rules, scene = edition.rules.wargame, EXAMPLE_TABLES["squads"]
    viewers, targets = (
        [_base(rules, m.x, m.y, m.facing) for m in scene.models if m.force == force]
        for force in ("blue", "orange")
    )
    obstacles = [each.obstacle() for each in scene.terrain]
    sight = unit_sight(rules, viewers, targets, obstacles)
    seen = [[sees(rules, viewer, target, obstacles) for target in targets] for viewer in viewers]
    lines = (
        overlays.sight_line(viewer, target, pair.covered > 0)
        for viewer, row in zip(viewers, seen, strict=True)
        for target, pair in zip(targets, row, strict=True)
        if pair
    )
    letters = "ABC"
    names = join(
        (note(str(number), m.x - 1.1, m.y) for number, m in enumerate(viewers, 1)),
        (note(letter, m.x + 1.1, m.y) for letter, m in zip(letters, targets, strict=True)),
    )
    label = "Three models look at three others, past a wall and a hedge"
    rows = [
        (f"Model {n}", *(share_words(rules, pair.covered) if pair else "unseen" for pair in row))
        for n, row in enumerate(seen, 1)
    ]
    return parts.example(
        "Three against three",
        _beside(
            _picture(scene.table, viewers, targets, scene.terrain, label, lines, names),
            parts.table("Share covered", ["", *letters], rows, class_="fp-numbers"),
        ),
        parts.steps(unit_steps(rules, sight, len(viewers))),
    )


def armour_sides(edition: Edition) -> Markup:
    rules, table = edition.rules.wargame, Table(width=16, depth=10)
    vehicle = SAMPLE_ROSTER.unit("Firebird half-track")
    hull = Hull(8, 5, vehicle.hull_length, vehicle.hull_width, 180)
    corner = hull.points[0]
    shooters = {
        "A": _base(rules, 2, 3.2, 15),
        "B": _base(rules, 10, 0.9, 115),
        "C": _base(rules, 3 * corner[0] - 2 * hull.x, 3 * corner[1] - 2 * hull.y, 328),
    }
    verdicts = (
        tag("p", tag("strong", f"{letter}. "), side_step(hull, shooter, vehicle.armour).text)
        for letter, shooter in shooters.items()
    )
    letters = (note(letter, m.x - 1.1, m.y) for letter, m in shooters.items())
    label = "A hull with its diagonals drawn outward, and three viewers lettered A to C"
    under = overlays.diagonals(table, hull)
    drawn = _picture(table, list(shooters.values()), [hull], (), label, under, letters)
    words = tag("div", verdicts, class_="fp-stack")
    return parts.example(f"Three views of a {vehicle.name}", _beside(drawn, words))
