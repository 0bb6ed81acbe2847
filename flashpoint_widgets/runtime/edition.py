"""The book as one reader has it: their rules and their units."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from flashpoint_engine.house_rules import HouseRules, changed
from flashpoint_engine.rules import Rules
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster


@dataclass(frozen=True)
class Edition:
    house: HouseRules = field(default_factory=HouseRules)
    roster: Roster = SAMPLE_ROSTER

    @property
    def rules(self) -> Rules:
        return self.house.rules

    def with_changes(self, changes: Mapping[str, object]) -> Self:
        """This edition with dotted keys changed on top."""
        return replace(self, house=replace(self.house, rules=changed(self.rules, changes)))


BOOK_EDITION = Edition()
