"""The short form that reports a game played with miniatures."""

from .view import SPEC

__all__ = ["SPEC"]
