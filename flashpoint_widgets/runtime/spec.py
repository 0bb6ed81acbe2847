"""What a widget's folder supplies: its inputs, a pure view function, and its actions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from markupsafe import Markup

from flashpoint_engine.core.model import Model
from flashpoint_engine.core.steps import Step
from flashpoint_engine.edition import Edition
from flashpoint_engine.questions import Question
from flashpoint_engine.wargame.forces.roster import Roster

from ..ui.controls import Control
from .files import File
from .links import Link

Inputs = TypeVar("Inputs", bound=Model)


@dataclass(frozen=True)
class Show:
    """The parts of a cut-down form. With no names it holds everything."""

    names: tuple[str, ...] | None = None

    def __contains__(self, name: str) -> bool:
        return self.names is None or name in self.names


@dataclass(frozen=True)
class View:
    summary: str
    """The result in a sentence: shown, announced to screen readers, and compared by nbval."""
    results: Mapping[str, str] = field(default_factory=dict)
    """Headline figures by label. Under house rules the book's figure is shown beside each."""
    steps: Sequence[Step] = ()
    controls: Mapping[str, Sequence[Control]] = field(default_factory=dict)
    """By group."""
    switches: Sequence[str] = ()
    """The dotted keys of the switches that bear on this situation."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """All else that the JavaScript draws: JSON data, and Markup for `html()`."""
    finished: bool = False
    """Whether a game has just ended: a natural moment to offer the reader a copy of their work."""


@dataclass(frozen=True)
class Piece(Generic[Inputs]):
    """One thing that a reader made, such as a battle."""

    name: str
    """As "Your work" lists it."""
    inputs: Inputs
    """Holding this piece and nothing else."""


@dataclass(frozen=True)
class Stored(Generic[Inputs]):
    """Work that is kept in the reader's browser, and follows other tabs' changes to it.

    Only what `dump` returns ever leaves Python, so it must leave out hidden choices.
    """

    key: str
    """In localStorage, after "flashpoint."."""
    dump: Callable[[Inputs], Any]
    """To versioned JSON data."""
    load: Callable[[Any, Inputs], Inputs]
    """From that data, which may be damaged, and the present inputs."""
    on_show: Callable[[Inputs, Show], Inputs] = lambda inputs, _show: inputs
    """What a link holds, so that it gives away none of the reader's other work."""
    replacing: tuple[str, ...] = ()
    """The actions that replace or delete work. What is `missing` after one is set aside."""
    missing: Callable[[Inputs, Inputs], Iterable[Piece[Inputs]]] = lambda _before, _after: ()
    """The work in the first inputs that the second lack. A later stage of it is no lack."""
    merge: Callable[[Inputs, Inputs], Inputs] = lambda _ours, theirs: theirs
    """The reader's work, joined by a file's or by a piece that is brought back."""
    retired: Callable[[Any], Iterable[Piece[Inputs]]] = lambda _data: ()
    """What data in an older format had put by to bring back, and `load` leaves out."""


@dataclass(frozen=True)
class Spec(Generic[Inputs]):
    id: str
    """Its name in links and storage, and after "fp-" the class of its root element."""
    title: str
    game: str
    inputs: type[Inputs]
    view: Callable[[Inputs, Edition, Show], View]
    parts: tuple[str, ...] = ()
    """What `show` accepts, besides inputs' paths, switches' keys and the standard parts."""
    actions: Mapping[str, Callable[[Inputs, Edition, Mapping[str, Any]], Inputs]] = field(
        default_factory=dict
    )
    """What buttons and drags do. The arguments come from the browser, so validate them."""
    settle: Callable[[dict[str, Any], str, Edition], None] | None = None
    """Adjusts the raw inputs after the one at a path was set, before they are validated."""
    downloads: Mapping[str, Callable[[Inputs, Edition], File]] = field(default_factory=dict)
    result: Callable[[Inputs, Edition, str], tuple[Link, File]] | None = None
    """For "Send the result": how the game ended, with the reader's comment."""
    papers: Mapping[str, Callable[[Inputs, Edition], Markup]] = field(default_factory=dict)
    """What it can print, as figures. `ui.print` prints one with nothing else on the page."""
    stored: Stored[Inputs] | None = None
    """A stored widget has a Reset button only if it has an action called "reset"."""
    edits: Callable[[Inputs, Edition], Edition] | None = None
    """For an editor of rules or units: the edition that it makes, which is all its link holds."""
    question: Callable[[Inputs, Edition], Question] | None = None
    """For a calculator: what its set-up asks, with a name, for the workbench to ask of A and B."""
    invitation: Callable[[Inputs, Edition], Inputs] | None = None
    """For a game that can be played in a room: the inputs whose link the room begins from."""
    home: str = "index"
    """The chapter with its full form, where a link from outside the book opens."""
    label: str = "Try it"
    with_roster: Callable[[Inputs, Roster, Roster], Inputs] = lambda inputs, _old, _new: inputs
    """The inputs when the reader's units change from one roster to another."""
    under: Callable[[Inputs, Edition], Inputs] = lambda inputs, _edition: inputs
    """Fits the inputs to the edition before each view. `Stored.load` knows of no edition."""
