"""A small table to play rules out on. Red has the west edge and Blue the east."""

import pytest

from flashpoint_engine.core.chance.dice import ScriptedDice
from flashpoint_engine.core.errors import IllegalActionError
from flashpoint_engine.house_rules import changed
from flashpoint_engine.rules import BOOK_RULES
from flashpoint_engine.wargame import battle

STATS = {"speed": 4, "hit_points": 1, "strikes": 1, "attack": 4, "defence": 4}
STATS |= {"combat_skill": 3, "accuracy": 3, "morale": 7, "least_models": 1, "most_models": 10}
UNITS = [
    {"name": "Troops", **STATS, "weapons": ["Bejuin rifle", "Rigapo grenade"]},
    {"name": "Brutes", **STATS, "hit_points": 2, "weapons": ["Needle pistol", "Ore pick"]},
]


def line(name, x, models=1, *, y=10, unit="Troops", **more):
    """A unit in a line down the table, with gaps of half an inch."""
    at = [(x, y + 1.5 * n) for n in range(models)]
    return {"unit": unit, "name": name, "models": models, "at": at, **more}


def block(left, top, right, bottom, cover="light", **more):
    points = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return {"cover": cover, "points": points, **more}


def house(**changes):
    return changed(BOOK_RULES, {"wargame": changes}).wargame


def scenario(red, blue, green=(), **more):
    sides = ("Red", "west", red), ("Blue", "east", blue), ("Green", "north", green)
    players = [{"name": n, "edge": edge, "force": force} for n, edge, force in sides if force]
    data = {"name": "Test", "table": {"width": 48, "depth": 24}, "units": UNITS}
    return battle.Scenario.read(data | {"players": players} | more)


class Table:
    def __init__(self, red, blue, green=(), rules=None, **more):
        self.rules = house(**(rules or {}))
        self.state = battle.start(self.rules, scenario(red, blue, green, **more))

    def __getitem__(self, name):
        return self.state.unit(name)

    def command(self, kind, **fields):
        return battle.read_command({"kind": kind, **self.state.stamp, **fields})

    def play(self, command, dice=()):
        """Every face given must be rolled, and no more."""
        script = ScriptedDice(dice)
        self.state, self.events = battle.apply(self.rules, self.state, command, script)
        assert not script.unused
        return self

    def do(self, kind, dice=(), **fields):
        return self.play(self.command(kind, **fields), dice)

    def to(self, round_, player="Red", dice=(), order=None):
        """Pass to the next such round, with Red first. `dice` are for what happens as it opens."""
        while True:
            state = self.state
            if state.round == "initiative":
                self.do("pass", (6, 3, 1)[: len(state.players_left)])
            elif order and (state.player, state.round) == ("Red", "order"):
                self.do("order", order=order)
            else:
                self.do("pass", dice if state.agenda[1:2] == ((player, round_),) else ())
            if self.state.result or self.state.agenda[0] == (player, round_):
                return self

    def shift(self, name, dx, dy=0):
        figures = self[name].figures
        paths = [{"model": f.id, "points": [(f.at.x + dx, f.at.y + dy)]} for f in figures]
        return {"unit": name, "paths": paths}

    def refuses(self, rule, kind, **fields):
        with pytest.raises(IllegalActionError) as error:
            self.do(kind, **fields)
        assert error.value.rule == rule, error.value
        assert battle.refusal(self.rules, self.state, self.command(kind, **fields)).rule == rule

    def check(self, kind, **fields):
        return battle.check(self.rules, self.state, self.command(kind, **fields))

    def odds(self, kind, **fields):
        return battle.attack_odds(self.rules, self.state, self.command(kind, **fields))

    def left(self, name):
        return [figure.soldier.left for figure in self[name].figures]

    def xs(self, name):
        return [round(figure.at.x, 1) for figure in self[name].figures]
