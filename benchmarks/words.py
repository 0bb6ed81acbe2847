"""Words in view in the wargame's teaching chapters: `python benchmarks/words.py [COMMIT]`.

It reads the notebooks' stored outputs. A closed fold counts as its title, and a widget as its
title and result.
"""

import json
import re
import subprocess
import sys
from html.parser import HTMLParser

from flashpoint_widgets.runtime.contents import BOOK, Chapter, chapters
from flashpoint_widgets.ui.glossary import TermMarker
from flashpoint_widgets.ui.prose import prose


class WordCounter(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.words = 0
        self._hidden: list[bool] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("details", "style"):
            self._hidden.append("open" not in dict(attrs))
        elif tag == "summary":
            self._hidden[-1:] = [self._hidden[-1], False]

    def handle_endtag(self, tag: str) -> None:
        if tag in ("details", "style", "summary"):
            self._hidden.pop()

    def handle_data(self, data: str) -> None:
        in_title = self._hidden[-2:] == [True, False]
        if not any(self._hidden[:-2] if in_title else self._hidden):
            self.words += sum(bool(re.search(r"\w", word)) for word in data.split())


def words_in_view(chapter: Chapter, commit: str | None) -> int:
    show = ["git", "show", f"{commit}:./{chapter.href}"]
    text = subprocess.check_output(show, cwd=BOOK) if commit else chapter.path.read_bytes()
    counter = WordCounter()
    for cell in json.loads(text)["cells"][1:]:
        if cell["cell_type"] == "markdown":
            counter.feed(str(prose("".join(cell["source"]), TermMarker(""))))
        else:
            counter.feed("".join(cell["outputs"][-1]["data"].get("text/html", "")))
    return counter.words


if __name__ == "__main__":
    teaching = [c for c in chapters().values() if c.game == "wargame" and c.rules]
    counts = {c.name: words_in_view(c, next(iter(sys.argv[1:]), None)) for c in teaching}
    for name, count in {**counts, "in all": sum(counts.values())}.items():
        print(f"{name:24}{count:7,}")
