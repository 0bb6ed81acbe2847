"""An edition: all that a designer changes or adds. A house-rules file is the smallest one."""

from pathlib import Path

from .model import BOOK_EDITION, FORMAT, MAIN_FILE, Edition, as_edition, count_of, split
from .parts import LONGEST_NAME, LONGEST_RELEASE, LONGEST_WHY, NewRule, slug

EXAMPLE = Path(__file__).with_name("example")
"""The folder of a small edition that has something of every kind."""

__all__ = [
    "BOOK_EDITION",
    "EXAMPLE",
    "FORMAT",
    "LONGEST_NAME",
    "LONGEST_RELEASE",
    "LONGEST_WHY",
    "MAIN_FILE",
    "Edition",
    "NewRule",
    "as_edition",
    "count_of",
    "slug",
    "split",
]
