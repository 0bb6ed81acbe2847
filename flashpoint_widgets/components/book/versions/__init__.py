"""Named versions of the reader's edition, to restore and to compare."""

from .view import SPEC

__all__ = ["SPEC"]
