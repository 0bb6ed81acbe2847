"""Random games under random rules end, keep the invariants, and replay from their saves."""

from functools import partial
from itertools import combinations, pairwise
from random import Random

import pytest
import shapely

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.house_rules import changed
from flashpoint_engine.rules import BOOK_RULES, book_settings
from flashpoint_engine.wargame import battle
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.sight.pieces import Base
from tests.strategies import with_some_traits

NUMBERS = {
    "base_size": (0.25, 1.6, 3),
    "coherency": (0.5, 1, 6),
    "terrain_speed": (0, 0.75, 1),
    "charge_reach": (0, 1, 4),
    "retreat_speed": (0, 0.5, 3),
    "reserves_depth": (1, 12, 48),
    "blast_radius": (0, 6),
    "solo_reach": (0, 24),
    "sight_margin": (0, 20),
    "orders.blitzkrieg.speed": (-6, 8),
}


def random_rules(random):
    changes = {
        key: random.choice(list(setting.options))
        for key, setting in book_settings().items()
        if key.startswith("wargame.") and setting.options
    }
    for key in random.sample(list(NUMBERS), random.choice((0, 2, 4))):
        changes[f"wargame.{key}"] = random.choice(NUMBERS[key])
    return changed(BOOK_RULES, changes).wargame


def solid(shape):
    """A core and how far the shape reaches from it, so that Shapely can be the judge."""
    if isinstance(shape, Base):
        return shapely.Point(shape.x, shape.y), shape.radius
    return shapely.Polygon(shape.points).buffer(-1e-3), 1e-3


def check_table(state):
    figures = [*state.wrecks, *(f for unit in state.on_table for f in unit.figures)]
    models = [solid(f.at) for f in figures]
    walls = [solid(piece.shape) for piece in state.terrain if piece.impassable]
    for (a, r), (b, s) in [*combinations(models, 2), *((m, w) for m in models for w in walls)]:
        assert a.distance(b) >= r + s - 1e-4
    for core, reach in models:
        left, top, right, bottom = core.bounds
        assert min(left, top, state.table[2] - right, state.table[3] - bottom) >= reach - 1e-4
    for pair in state.fights:
        assert len({state.unit(name).player for name in pair}) == 2
        assert {state.unit(name).place for name in pair} == {"table"}


def wounds(state):
    figures = [f for unit in state.units for f in unit.figures]
    assert len({f.id for f in figures}) == len(figures)
    alive = {f.home for f in figures}
    assert all((unit.name in alive) == (unit.place != "lost") for unit in state.units)
    return {f.id: f.soldier.wounds if f.soldier else 0 for f in figures}


def check_step(rules, before, entry):
    was, now, command = wounds(before), wounds(entry.state), entry.command
    assert all(model in was and taken >= was[model] for model, taken in now.items())
    if now != was:
        assert {"shoot", "blast", "fight", "retreat"} & {event.kind for event in entry.events}
    if command.kind in ("move", "charge", "shoot"):
        unit = before.unit(command.unit)
        order = rules.order(before.order(unit.player), vehicle=unit.vehicle)
        assert (unit.retreating, before.engaged(unit)) == (False, False)
        if command.kind == "shoot":
            assert order.may_shoot
            assert not before.engaged(before.unit(command.target))
        else:
            assert (order.may_move, unit.pinned, unit.immobilised) == (True, False, False)
    if {"arrive", "move", "face", "charge", "retreat"} & {event.kind for event in entry.events}:
        check_table(entry.state)


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 300))]
)
def test_a_random_game(seed):
    random = Random(seed)
    rules, scenario = random_rules(random), battle.Scenario.named(battle.SCENARIOS[seed % 3])
    check_game(rules, scenario, partial(battle.random_command, random=random), seed)


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 90))]
)
def test_a_game_under_generated_traits(seed):
    random = Random(seed)
    rules = with_some_traits(
        random,
        random_rules(random),
        factions=SAMPLE_ROSTER.factions,
        units=[unit.name for unit in SAMPLE_ROSTER.units],
        weapons=[weapon.name for weapon in SAMPLE_ROSTER.weapons],
    )
    choose = battle.choose if seed % 2 else partial(battle.random_command, random=random)
    record = check_game(rules, battle.Scenario.named(battle.SCENARIOS[seed % 3]), choose, seed)
    assert any(figure.traits for unit in record.opening.units for figure in unit.figures)


def check_game(rules, scenario, choose, seed):
    record = battle.Record.begin(rules, scenario).play_out(choose, SeededDice(seed))
    assert record.state.result.scores.keys() == {player.name for player in scenario.players}
    check_table(record.opening)
    states = [record.opening, *(entry.state for entry in record.entries)]
    for (before, _), entry in zip(pairwise(states), record.entries, strict=True):
        check_step(rules, before, entry)
    assert battle.Record.from_json(record.to_json()) == record
    return record
