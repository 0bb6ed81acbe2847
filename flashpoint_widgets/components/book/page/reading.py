"""Whose edition a page is read under: the reader's own, or one that a link brought."""

from dataclasses import dataclass
from functools import cached_property

from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.core.files.reading import parse_json
from flashpoint_engine.core.model import on_screen
from flashpoint_engine.house_rules import HouseRules
from flashpoint_engine.wargame.forces.own_units import with_samples, without_samples
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster
from flashpoint_widgets.runtime.edition import Edition
from flashpoint_widgets.runtime.links import Link


@dataclass(frozen=True)
class Reading:
    own: Edition
    link: Link | None = None
    problems: tuple[str, ...] = ()

    @cached_property
    def edition(self) -> Edition:
        """A link's rules replace the reader's, and its units join theirs."""
        if not self.link:
            return self.own
        units = without_samples(self.link.edition.roster)
        return Edition(self.link.edition.house, with_samples(units, self.own.roster))


def read(house: str | None, units: str | None, link: str | None = None) -> Reading:
    """From the browser's stored texts. A part that cannot be read is reported and left out."""
    rules, roster, visited, problems = HouseRules(), SAMPLE_ROSTER, None, []
    try:
        rules = HouseRules.read(parse_json(house)) if house else rules
    except FlashpointError as error:
        problems.append(f"Your saved house rules could not be opened: {on_screen(error)}.")
    try:
        roster = with_samples(Roster.read(parse_json(units))) if units else roster
    except FlashpointError as error:
        problems.append(f"Your saved units could not be opened: {on_screen(error)}.")
    try:
        visited = Link.read(link) if link else None
    except FlashpointError as error:
        problems.append(f"The link could not be opened: {on_screen(error)}.")
    return Reading(Edition(rules, roster), visited, tuple(problems))
