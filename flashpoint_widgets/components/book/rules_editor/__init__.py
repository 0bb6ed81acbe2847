"""The house-rules editor."""

from .view import SPEC

__all__ = ["SPEC"]
