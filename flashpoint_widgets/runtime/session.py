"""One widget's state, and what messages from the browser do to it. It knows no toolkit."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from markupsafe import Markup

from flashpoint_engine.core.errors import FlashpointError, InvalidInputError, located
from flashpoint_engine.core.files.reading import LARGEST_FILE, parse_json
from flashpoint_engine.core.model import quote, suggest
from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.house_rules import value_of
from flashpoint_engine.questions import LONGEST_NAME
from flashpoint_engine.rules import book_settings

from ..ui import controls, parts
from ..ui.html import rule_link, tag
from . import store
from .files import File
from .links import Link
from .messages import ack_of, checked, refusal_of
from .questions import Calculation, read_stored, stored_questions, with_calculation
from .spec import Inputs, Show, Spec, Stored, View

STANDARD_PARTS = ("steps", "switches", "question")
_SWITCH = "switch:"


@dataclass(frozen=True)
class State(Generic[Inputs]):
    inputs: Inputs
    edition: Edition
    switched: Mapping[str, object] = field(default_factory=dict)
    """Switches flipped on the spot, on top of the edition's rules."""
    borrowed: bool = False

    @property
    def effective(self) -> Edition:
        return self.edition.with_changes(self.switched) if self.switched else self.edition


class Session(Generic[Inputs]):
    """`view` always describes `state`: a change that cannot be drawn is refused whole."""

    state: State[Inputs]
    view: dict[str, Any]
    aside: list[dict[str, str]]
    """The work that the latest action, load or upload replaced, for the store to keep."""

    def __init__(
        self,
        spec: Spec[Inputs],
        inputs: Mapping[str, object] | None = None,
        *,
        edition: Edition = BOOK_EDITION,
        show: Iterable[str] | None = None,
        title: str | None = None,
    ) -> None:
        self.spec = spec
        self.title = title or spec.title
        self.chapter = spec.home
        self.show = Show(None if show is None else tuple(map(self._known_part, show)))
        self.opening = spec.inputs.read(_merged(spec.inputs.read({}).model_dump(), inputs or {}))
        self.aside = []
        # A tab's memory of one widget must reach no other, nor this one once its cell has changed.
        opening = f"{spec.id} {self.title} {self.show} {self.opening.model_dump_json()}"
        self._identity = hashlib.sha256(opening.encode()).hexdigest()[:12]
        self._enter(State(self.opening, edition))

    def set(self, changes: Mapping[str, object]) -> None:
        """Set inputs by dotted path, and switches by "switch:" and their key."""
        data, switched = self.state.inputs.model_dump(mode="json"), dict(self.state.switched)
        for path, value in changes.items():
            if path.startswith(_SWITCH):
                switched[path.removeprefix(_SWITCH)] = value
                continue
            _put(data, path, value)
            if self.spec.settle:
                self.spec.settle(data, path, self.state.effective)
        self._enter(replace(self.state, inputs=self.spec.inputs.read(data), switched=switched))

    def act(self, name: str, arguments: Mapping[str, Any] | None = None) -> None:
        """A stored widget with no "upload" of its own joins the file to the reader's work."""
        before, stored = self.state.inputs, self.spec.stored
        if name in self.spec.actions:
            inputs = self.spec.actions[name](before, self.state.effective, arguments or {})
            lost = stored.missing(before, inputs) if stored and name in stored.replacing else ()
            self._take(store.Outcome(inputs, tuple(lost)))
        elif stored and name == "upload":
            file = File.uploaded(arguments or {})
            with located(file.name):
                self.join(file.json())
        else:
            raise InvalidInputError(f"no action is called {quote(name)}")

    def join(self, data: object) -> None:
        """Add stored work, from a file or from what was set aside, to the reader's."""
        self._take(store.joined(self._stored, self.state.inputs, data))

    def open(self, saved: object, *, borrowed: bool = False) -> None:
        """Go back to what a view held as `saved`. What is borrowed, from a link, is not stored."""
        match saved:
            case {"inputs": data, "switched": dict(switched)}:
                stored = self.spec.stored
                inputs = stored.load(data, self.opening) if stored else self.spec.inputs.read(data)
                if not borrowed:
                    roster = self.state.edition.roster
                    inputs = self.spec.with_roster(inputs, roster, roster)
                self._enter(State(inputs, self.state.edition, switched, borrowed))
            case _:
                raise InvalidInputError("the saved inputs are damaged")

    def load(self, text: str | None, base: object = None) -> None:
        """Take on what the browser has stored, keeping any changes made here since `base`."""
        stored, present = self._stored, self.state.inputs
        with located("what this browser had saved could not be opened"):
            if text is None:
                outcome = store.Outcome(self.opening if base is None else present)
            elif base is None:
                # A link's battle or scene must not stay on the table.
                place = self.opening if self.state.borrowed else present
                outcome = store.loaded(stored, parse_json(text), place)
            else:
                outcome = store.reconciled(stored, base, present, parse_json(text))
            roster = self.state.edition.roster
            inputs = self.spec.with_roster(outcome.inputs, roster, roster)
            self._take(replace(outcome, inputs=inputs), borrowed=False)

    def reset(self) -> None:
        if self.spec.stored:
            self.act("reset")
        else:
            self._enter(State(self.opening, self.state.edition))

    def follow(self, edition: Edition) -> None:
        """Take on the reader's rules and units."""
        inputs = self.spec.with_roster(self.state.inputs, self.state.edition.roster, edition.roster)
        state = replace(self.state, inputs=inputs, edition=edition, switched={})
        if refusal := refusal_of(lambda: self._enter(state), self.spec.inputs, self.view):
            # Keep the controls, so that the reader can move to a situation that is allowed.
            self.state = state
            error = f"Not possible with your house rules and units: {refusal}"
            self.view = {**self.view, "summary": "", "results": [], "steps": "", "error": error}

    def take(self, inputs: Inputs) -> None:
        """Go to inputs that the host made, as a room does when another seat has played."""
        self._enter(replace(self.state, inputs=inputs))

    def link(self, inputs: Inputs | None = None) -> Link:
        if self.spec.edits:
            return Link("index", self.spec.edits(self.state.inputs, self.state.edition))
        state = replace(self.state, inputs=inputs or self.state.inputs)
        if stored := self.spec.stored:
            state = replace(state, inputs=stored.on_show(state.inputs, self.show))
        saved = self._saved(state)
        download = next(iter(self.spec.downloads), "")
        return Link(self.chapter, self.state.edition, self.spec.id, self.title, saved, download)

    def still(self) -> Markup:
        """The title and the result, which stand in the widget's place until its script runs."""
        label = tag("span", self.spec.label, class_="fp-label")
        return tag(
            "div",
            tag("div", tag("p", label, self.title, class_="fp-box-title"), class_="fp-head"),
            tag("div", tag("p", self.view["summary"], class_="fp-summary"), class_="fp-body"),
            class_=f"fp fp-widget fp-waiting fp-game-{self.spec.game}"
            + (" fp-wide" if self.show.names is None else ""),
        )

    def receive(self, message: object) -> dict[str, Any]:
        """The view after a message from the browser. Never raises."""
        extras: dict[str, Any] = {}
        self.aside = []
        form, view = self.spec.inputs, self.view
        if refusal := refusal_of(lambda: self._dispatch(checked(message), extras), form, view):
            extras = {"error": refusal}
        return {**self.view, **extras, "aside": self.aside, "ack": ack_of(message)}

    def _dispatch(self, message: dict[str, Any], extras: dict[str, Any]) -> None:
        match message:
            case {"type": "set", "changes": dict(changes)}:
                self.set(changes)
            case {"type": "act", "name": str(name), "arguments": dict(arguments)}:
                self.act(name, arguments)
            case {"type": "resume", "saved": saved}:
                # A link that has just been opened comes before the tab's memory.
                if not self.state.borrowed:
                    self.open(saved, borrowed=bool(message.get("borrowed")))
            case {"type": "load", "text": str() | None as text}:
                if message.get("mine") or not self.state.borrowed:
                    self.load(text, message.get("base"))
            case {"type": "join", "text": str(text)}:
                self.join(parse_json(text))
            case {"type": "paper", "name": str(name)} if name in self.spec.papers:
                extras["paper"] = self.spec.papers[name](self.state.inputs, self.state.effective)
            case {"type": "result", "comment": str(comment)} if self.spec.result:
                link, file = self.spec.result(self.state.inputs, self.state.effective, comment)
                extras |= {"link": link.to_json(), "file": file.to_json()}
            case {"type": "reset"}:
                self.reset()
            case {"type": "link"}:
                extras["link"] = self.link().to_json()
            case {"type": "question", "text": str() | None as text}:
                extras["question"] = self._added_question(text)
            case {"type": "invite"} if invitation := self.spec.invitation:
                link = self.link(invitation(self.state.inputs, self.state.effective))
                # Whole, since it may go to a server that publishes another edition.
                extras["link"] = replace(link, edition=link.edition.flattened()).to_json()
            case {"type": "download", "name": str(name)} if name in self.spec.downloads:
                file = self.spec.downloads[name](self.state.inputs, self.state.effective)
                extras["file"] = file.to_json()
            case _:
                raise InvalidInputError("the message is of no known kind")

    def _added_question(self, text: str | None) -> dict[str, str]:
        """The workbench's stored questions, with this widget's among them."""
        if not self.spec.question:
            raise InvalidInputError("this widget asks no question")
        state = self.state
        name = self.spec.question(state.inputs, state.effective).name[:LONGEST_NAME]
        new = Calculation.read({"name": name, "widget": self.spec.id, **self._saved(state)})
        with located("Your saved questions could not be opened"):
            earlier = read_stored(text)
        asked, name = with_calculation(earlier, new)
        return {"text": json.dumps(stored_questions(asked)), "name": name}

    @property
    def _stored(self) -> Stored[Inputs]:
        if not self.spec.stored:
            raise InvalidInputError("this widget stores nothing")
        return self.spec.stored

    def _take(self, outcome: store.Outcome[Inputs], **changes: Any) -> None:
        self._enter(replace(self.state, inputs=outcome.inputs, **changes))
        self.aside = store.listed(self._stored, outcome.aside) if outcome.aside else []

    def _saved(self, state: State[Inputs]) -> dict[str, Any]:
        stored = self.spec.stored
        inputs = stored.dump(state.inputs) if stored else state.inputs.model_dump(mode="json")
        return {"inputs": inputs, "switched": state.switched}

    def _enter(self, state: State[Inputs]) -> None:
        edition = state.effective
        state = replace(state, inputs=self.spec.under(state.inputs, edition))
        view = self.spec.view(state.inputs, edition, self.show)
        original = self._original(state.inputs, edition) if view.results else {}
        self.view = {
            "widget": self.spec.id,
            "identity": self._identity,
            "game": self.spec.game,
            "label": self.spec.label,
            "title": self.title,
            "show": self.show.names and list(self.show.names),
            "summary": view.summary,
            "results": [
                {"label": label, "value": value, "original": original.get(label)}
                for label, value in view.results.items()
            ],
            "steps": parts.steps(view.steps) if view.steps and "steps" in self.show else "",
            "controls": {
                group: [c for c in members if group in self.show or c["path"] in self.show]
                for group, members in view.controls.items()
            },
            "switches": self._switches(view, edition),
            "data": dict(view.data),
            "saved": self._saved(state),
            "storage": self.spec.stored and self.spec.stored.key,
            "borrowed": state.borrowed,
            "asks": bool(self.spec.question) and "question" in self.show,
            "finished": view.finished,
            "resettable": not self.spec.stored or "reset" in self.spec.actions,
            "largest_file": LARGEST_FILE,
            "error": None,
        }
        self.state = state

    def _original(self, inputs: Inputs, edition: Edition) -> Mapping[str, str]:
        game, book = self.spec.game, edition.book.rules
        if getattr(edition.rules, game, edition.rules) == getattr(book, game, book):
            return {}
        try:
            return self.spec.view(inputs, replace(edition, rules=book), self.show).results
        except FlashpointError:
            return {}

    def _switches(self, view: View, edition: Edition) -> list[controls.Control]:
        shown = (key for key in view.switches if "switches" in self.show or key in self.show)
        menus = []
        for setting in (book_settings()[key] for key in shown):
            options = {
                value: f"{words} (the book)"
                if value == value_of(edition.book.rules, setting.key)
                else words
                for value, words in setting.options.items()
            }
            value = str(value_of(edition.rules, setting.key))
            menu = controls.menu(_SWITCH + setting.key, setting.title, value, options)
            menus.append({**menu, "rule": rule_link(setting.rule)})
        return menus

    def _known_part(self, name: str) -> str:
        known = (*self.spec.parts, *STANDARD_PARTS, *self.spec.inputs.model_fields)
        if name.partition(".")[0] not in known and name not in book_settings():
            raise InvalidInputError(
                f"show: no part is called {quote(name)}; {suggest(name, known)}"
            )
        return name


def _merged(defaults: Any, given: object) -> Any:
    if isinstance(defaults, dict) and isinstance(given, Mapping):
        return {**defaults, **{k: _merged(defaults.get(k), v) for k, v in given.items()}}
    return given


def _put(data: Any, path: str, value: object) -> None:
    *parents, leaf = (int(part) if part.isdecimal() else part for part in path[:200].split("."))
    try:
        for depth, part in enumerate(parents):
            # A table within an input is made as it is needed, and then judged with the rest.
            data = data.setdefault(part, {}) if depth and isinstance(data, dict) else data[part]
        data[leaf] = value
    except (LookupError, TypeError):
        raise InvalidInputError(f"no input is called {quote(path)}") from None
