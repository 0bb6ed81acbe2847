"""A scenario that is still being made: what it lacks, and where its units would stand."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from ...core.errors import InvalidInputError
from ..forces.own_units import with_rows
from ..forces.renaming import RosterChange
from ..forces.roster import SAMPLE_ROSTER, Roster, TableName, UnitProfile, WeaponProfile
from ..rules import WargameRules
from .placing import set_out
from .scenario import Fault, Outline, Pick, Player, Scenario
from .state import State, Unit


def place_of(player: int, pick: int) -> str:
    """A pick's place, as a `Fault` gives it, from indices that count from 0."""
    return f"players.{player + 1}.force.{pick + 1}"


@dataclass(frozen=True)
class Review:
    roster: Roster
    """The maker's, with the draft's own profiles on top."""
    faults: tuple[Fault, ...]
    state: State
    """The start of the battle, with only the picks that are allowed."""
    units: Mapping[str, Unit]
    """Those picks, by their places."""


class Draft(Outline):
    """Its picks come from its maker's roster. Its own profiles are those of a file it came from."""

    def opened_by(self, roster: Roster) -> Self:
        """Without the profiles that are only copies of samples which the maker has unchanged."""
        common = {*SAMPLE_ROSTER.units, *SAMPLE_ROSTER.weapons} & {*roster.units, *roster.weapons}
        return self.but(
            units=[unit for unit in self.units if unit not in common],
            weapons=[weapon for weapon in self.weapons if weapon not in common],
        )

    def following(self, change: RosterChange) -> Self:
        """With its picks under their new names. One that has gone is left, to show as a fault."""

        def now(table: TableName, name: str) -> str:
            own = any(row.name.casefold() == name.casefold() for row in getattr(self, table))
            new = None if own else change.name(table, name)
            return new if new and new.casefold() != name.casefold() else name

        def followed(pick: Pick) -> Pick:
            names = {"unit": now("units", pick.unit)}
            if pick.upgrade:
                names["upgrade"] = now("weapons", pick.upgrade)
            return pick.model_copy(update=names)

        players = [s.model_copy(update={"force": (*map(followed, s.force),)}) for s in self.players]
        return (
            self
            if (*players,) == self.players
            else self.model_copy(update={"players": (*players,)})
        )

    def clashes(self, roster: Roster) -> list[UnitProfile | WeaponProfile]:
        """Its own profiles that hide a different one of the maker's."""
        found: list[UnitProfile | WeaponProfile] = []
        for own, makers in ((self.units, roster.units), (self.weapons, roster.weapons)):
            by_name = {row.name.casefold(): row for row in makers}
            found += (row for row in own if by_name.get(row.name.casefold(), row) != row)
        return found

    def review(self, rules: WargameRules, roster: Roster) -> Review:
        faults = [] if self.name else [Fault("W33", "the scenario needs a name")]
        try:
            roster = _merged(self.units, self.weapons, roster)
        except InvalidInputError as error:
            faults.append(Fault("W34", f"its own profiles do not go with your roster: {error}"))
        roster = roster.under(rules)
        for number, side in enumerate(self.players, 1):
            if not side.name:
                faults.append(Fault("W33", f"player {number} needs a name"))
            if not side.force:
                who = side.name or f"player {number}"
                faults.append(Fault("W34", f"{who} needs at least one unit"))
        missing = self._missing(roster)
        faults += (missing.get(fault.place, fault) for fault in self.faults(roster))
        state, stuck = set_out(rules, self._allowed(roster, {fault.place for fault in faults}))
        for place, reason in stuck.items():
            faults.append(Fault("W35", reason.replace(place, "this unit"), place))
        return Review(roster, tuple(faults), state, {unit.name: unit for unit in state.units})

    def _missing(self, roster: Roster) -> dict[str, Fault]:
        """A file's refusal lists every unit, but here the unit has most likely been deleted."""
        known = {unit.name.casefold() for unit in roster.units}
        text = "the roster has no such unit; import it again, or remove it"
        return {
            place_of(player, n): Fault("W34", text, place_of(player, n))
            for player, side in enumerate(self.players)
            for n, pick in enumerate(side.force)
            if pick.unit.casefold() not in known
        }

    def _allowed(self, roster: Roster, refused: set[str]) -> Scenario:
        """Unchecked. Names may still clash, so players go by their edges and units by place."""

        def force(player: int) -> tuple[Pick, ...]:
            picks = {place_of(player, n): p for n, p in enumerate(self.players[player].force)}
            return tuple(p.but(name=place) for place, p in picks.items() if place not in refused)

        players = tuple(
            Player.model_construct(name=side.edge, edge=side.edge, force=force(n))
            for n, side in enumerate(self.players)
        )
        parts = dict(self)
        parts.update(players=players, units=roster.units, weapons=roster.weapons)
        return Scenario.model_construct(**parts)

    def finished(self, rules: WargameRules, roster: Roster) -> Scenario:
        """The scenario, with every profile that it uses written in."""
        review = self.review(rules, roster)
        for fault in review.faults:
            raise InvalidInputError(str(fault))
        parts = dict(self) | {"units": review.roster.units, "weapons": review.roster.weapons}
        players = [dict(side) for side in self.players]
        return Scenario.read(parts | {"players": players}).self_contained()


_merged = lru_cache(maxsize=4)(with_rows)
