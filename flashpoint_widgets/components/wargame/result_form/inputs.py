"""What the form holds, what its buttons do, and the result that it makes."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.edition import Edition
from flashpoint_engine.playtests import GameResult, SideResult, UnitResult
from flashpoint_engine.playtests.results import digest
from flashpoint_engine.wargame.battle.scenario import EDGES, LONGEST_NAME, MOST_UNITS
from flashpoint_engine.wargame.turn import final_result

MOST_SCORE = 100_000
OWN_SCENARIO = "A scenario of our own"
Arguments = Mapping[str, Any]


class Side(Model):
    faction: str = Field("", max_length=LONGEST_NAME)
    """When blank, one of the edition's."""
    score: Whole = Field(0, ge=0, le=MOST_SCORE)
    units: tuple[UnitResult, ...] = Field((), max_length=MOST_UNITS)


class Inputs(Model):
    scenario: str = Field("", max_length=LONGEST_NAME)
    """One of the edition's, or blank for the players' own."""
    sides: tuple[Side, ...] = Field((Side(), Side()), min_length=2, max_length=len(EDGES))
    survivor: Whole | None = Field(None, ge=0)
    """The side that won by being the only one left, whatever the score."""

    def factions(self, edition: Edition) -> list[str]:
        known = edition.roster.factions or ("Unaligned",)
        return [side.faction.strip() or known[n % len(known)] for n, side in enumerate(self.sides)]

    def names(self, edition: Edition) -> list[str]:
        factions = self.factions(edition)
        alike = len(set(factions)) < len(factions)
        return [f"{name} {n}" if alike else name for n, name in enumerate(factions, 1)]


def settle(data: dict[str, Any], path: str, edition: Edition) -> None:
    """Picking a scenario fills in its forces."""
    if path != "scenario" or not data["scenario"]:
        return
    scenario = edition.scenario(str(data["scenario"]))
    roster, sides = scenario.roster.under(edition.rules.wargame), []
    for player in scenario.players:
        spent, units = Counter[str](), []
        for pick in player.force:
            profile, points = roster.unit(pick.unit), pick.price(roster) or 0
            spent[profile.faction] += points
            units.append({"unit": profile.name, "points": points})
        sides.append({"faction": spent.most_common(1)[0][0], "units": units})
    data |= {"sides": sides, "survivor": None}


class _Asked(Model):
    side: Whole = Field(0, ge=0)
    place: Whole = Field(0, ge=0)
    unit: str = Field("", max_length=LONGEST_NAME)


def _with_units(inputs: Inputs, place: int, units: list[UnitResult]) -> Inputs:
    sides = (s.but(units=units) if n == place else s for n, s in enumerate(inputs.sides))
    return inputs.but(sides=tuple(sides))


def _side(inputs: Inputs, arguments: Arguments) -> tuple[_Asked, Side]:
    if (asked := _Asked.read(arguments)).side >= len(inputs.sides):
        raise InvalidInputError("that side is no longer here")
    return asked, inputs.sides[asked.side]


def add_unit(inputs: Inputs, edition: Edition, arguments: Arguments) -> Inputs:
    (asked, side), roster = _side(inputs, arguments), edition.roster.under(edition.rules.wargame)
    profile = roster.unit(asked.unit)
    unit = UnitResult(unit=profile.name, points=roster.price(profile))
    return _with_units(inputs, asked.side, [*side.units, unit])


def remove_unit(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    asked, side = _side(inputs, arguments)
    return _with_units(
        inputs, asked.side, [u for n, u in enumerate(side.units) if n != asked.place]
    )


def add_side(inputs: Inputs, _: Edition, __: Arguments) -> Inputs:
    return inputs.but(sides=(*inputs.sides, Side()))


def remove_side(inputs: Inputs, _: Edition, __: Arguments) -> Inputs:
    return inputs.but(sides=inputs.sides[:-1], survivor=None)


def result(inputs: Inputs, edition: Edition) -> GameResult:
    """Forms that tell of the same game on the same day have one id, whoever fills them in."""
    names, outline = inputs.names(edition), edition.outlines().get(inputs.scenario)
    sides = [
        SideResult(name=name, faction=faction, score=side.score, units=side.units)
        for name, faction, side in zip(names, inputs.factions(edition), inputs.sides, strict=True)
    ]
    winner = final_result(dict.fromkeys(names, 0), {s.name: s.score for s in sides}).winner
    winner = dict(enumerate(names)).get(-1 if inputs.survivor is None else inputs.survivor, winner)
    scenario, now = (outline and outline.name) or OWN_SCENARIO, datetime.now(UTC)
    scores = sorted((side.faction, side.score) for side in sides)
    return GameResult(
        id=digest([f"{now:%F}", edition.as_played.title, scenario, scores, winner]),
        edition=edition.as_played,
        scenario=scenario,
        date=now.replace(microsecond=0),
        miniatures=True,
        sides=tuple(sides),
        winner=winner,
    )
