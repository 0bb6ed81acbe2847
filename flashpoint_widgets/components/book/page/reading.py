"""Whose edition a page is read under: the reader's own, or one that a link brought."""

from dataclasses import dataclass, replace
from functools import cached_property

from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.core.files.reading import parse_json
from flashpoint_engine.core.model import on_screen
from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.wargame.forces.own_units import with_samples
from flashpoint_engine.wargame.forces.roster import Roster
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
        linked = self.link.edition
        edition = linked.without_units().with_units(self.own.own_units).with_units(linked.own_units)
        roster = edition.roster.model_copy(update={"renamed": self.own.roster.renamed})
        brought = {name: linked.scenarios[name] for name in linked.additions.get("scenarios", ())}
        scenarios = {**self.own.scenarios, **brought}
        if not edition.count and not self.own.count:
            # Such as a link that brings the very edition that is published here.
            edition = self.own
        return replace(edition, roster=roster, scenarios=scenarios)


def read(
    house: str | None, units: str | None, link: str | None = None, book: Edition = BOOK_EDITION
) -> Reading:
    """The browser's stored texts, on top of the published `book`.

    A part that cannot be read is reported and left out.
    """
    own, visited, problems = book.published(), None, []
    try:
        own = Edition.read(parse_json(house), book) if house else own
    except FlashpointError as error:
        problems.append(f"Your saved house rules could not be opened: {on_screen(error)}.")
    try:
        own = own.with_units(Roster.read(parse_json(units))) if units else own
    except FlashpointError as error:
        problems.append(f"Your saved units could not be opened: {on_screen(error)}.")
    if not own.roster.fielded():
        # The calculators need a unit to show.
        own = replace(own, roster=with_samples(own.roster))
    try:
        visited = Link.read(link, book) if link else None
    except FlashpointError as error:
        problems.append(f"The link could not be opened: {on_screen(error)}.")
    return Reading(own, visited, tuple(problems))
