"""A designer's pile of playtest results, and the report on it."""

from .view import SPEC

__all__ = ["SPEC"]
