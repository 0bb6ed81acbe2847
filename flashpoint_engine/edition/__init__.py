"""An edition: all that a designer changes or adds. A house-rules file is the smallest one."""

from .model import BOOK_EDITION, FORMAT, Edition, as_edition, count_of, split
from .parts import LONGEST_NAME, LONGEST_WHY, NewRule

__all__ = [
    "BOOK_EDITION",
    "FORMAT",
    "LONGEST_NAME",
    "LONGEST_WHY",
    "Edition",
    "NewRule",
    "as_edition",
    "count_of",
    "split",
]
