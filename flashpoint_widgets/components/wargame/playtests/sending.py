"""A result as a file and as a link, for each widget that sends one, and reading both back."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote

from flashpoint_engine.core.errors import FlashpointError, InvalidInputError
from flashpoint_engine.core.files.reading import LARGEST_FILE, decode, parse_json
from flashpoint_engine.edition import Edition
from flashpoint_engine.edition.parts import slug
from flashpoint_engine.playtests import GameResult, read_results, to_data
from flashpoint_engine.playtests.results import LONGEST_COMMENT, MOST_RESULTS
from flashpoint_engine.wargame.battle import Record
from flashpoint_engine.wargame.release import Release
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.links import Link
from flashpoint_widgets.runtime.spec import Inputs

WIDGET, TITLE, CHAPTER = "playtests", "Playtest results", "wargame-playtests"
_LINK = re.compile(r"(?=fp=\d)")


def sender(
    result: Callable[[Inputs, Edition], GameResult],
) -> Callable[[Inputs, Edition, str], tuple[Link, File]]:
    """For `Spec.result`. The link names the edition and holds none of it, so that it is short."""

    def send(inputs: Inputs, edition: Edition, comment: str) -> tuple[Link, File]:
        game = result(inputs, edition).commented(comment)
        data = to_data([game])
        saved = {"inputs": data, "switched": {}}
        link = Link(CHAPTER, edition.book.published(), WIDGET, TITLE, saved)
        return link, File.of_json(f"result-{slug(game.scenario)}-{game.id[:6]}.json", data)

    return send


def offer(game: str, ending: object, release: Release | None) -> dict[str, Any]:
    """For sending.js. An unsent comment is kept under `game`. `ending` changes with the result."""
    edition = release and release.title
    return {"game": game, "ending": str(ending), "edition": edition, "longest": LONGEST_COMMENT}


def found_in(name: str, content: bytes) -> Iterator[GameResult | str]:
    """The results in a file or in pasted messages. What cannot be read gives its name and why."""
    try:
        if len(content) > LARGEST_FILE:
            yield GameResult.of_battle(Record.from_json(content))
            return
        text = decode(content)
        # A chat's export may be JSON too, and a result's comment may quote a link.
        is_ours = re.search(r'"flashpoint(-battle)?"', text) or not _LINK.search(text)
        if is_ours and text.lstrip().startswith("{"):
            yield from read_results(parse_json(text))
        else:
            yield from _in_text(name, text)
    except FlashpointError as error:
        yield f"{name}: {error}"


def _in_text(name: str, text: str) -> Iterator[GameResult | str]:
    links = _LINK.split(unquote(text))[1:]
    if not links:
        raise InvalidInputError("this is not a result, a saved battle or a link to a result")
    if len(links) > MOST_RESULTS:
        raise InvalidInputError(f"it has more than {MOST_RESULTS:,} links")
    for number, each in enumerate(links, 1):
        try:
            yield from read_results(_saved(Link.read(each)))
        except FlashpointError as error:
            yield f"{name}, link {number}: {error}" if len(links) > 1 else f"{name}: {error}"


def _saved(link: Link) -> Any:
    if link.widget != WIDGET or not isinstance(link.saved, dict):
        raise InvalidInputError("this link is not a result; ask for the one from “Send the result”")
    return link.saved.get("inputs")
