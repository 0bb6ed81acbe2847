"""How one text became another, word by word."""

from difflib import SequenceMatcher
from typing import Literal, Self

Mark = Literal["same", "removed", "added"]
Piece = tuple[Mark, str]

_BRACKETS: dict[Mark, str] = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
_LEAST_ALIKE = 0.4
"""Texts that share less are shown whole, since a shared "the" only breaks up the reading."""
_LEAST_KEPT = 2
"""Words between two edits. Fewer join the edits."""


class WordDiff(str):
    """As text it has git's brackets. A page or a terminal can mark up its `pieces`.

    >>> WordDiff.between("Roll two dice now", "Roll three dice now")
    'Roll [-two-] {+three+} dice now'
    """

    pieces: tuple[Piece, ...]

    @classmethod
    def between(cls, before: str, after: str) -> Self:
        pieces = tuple(piece for piece in _pieces(before.split(), after.split()) if piece[1])
        diff = cls(" ".join(_BRACKETS[mark].format(words) for mark, words in pieces))
        diff.pieces = pieces
        return diff


def _pieces(old: list[str], new: list[str]) -> list[Piece]:
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    kept = [
        (i, j, size)
        for i, j, size in matcher.get_matching_blocks()
        if size >= _LEAST_KEPT or (i, j) == (0, 0) or (i + size, j + size) == (len(old), len(new))
    ]
    if sum(size for *_, size in kept) < _LEAST_ALIKE * min(len(old), len(new)):
        kept = kept[-1:]
    pieces: list[Piece] = []
    at_old = at_new = 0
    for i, j, size in kept:
        pieces += [
            ("removed", " ".join(old[at_old:i])),
            ("added", " ".join(new[at_new:j])),
            ("same", " ".join(new[j : j + size])),
        ]
        at_old, at_new = i + size, j + size
    return pieces
