"""The dice that two units need against each other, for use at a real table."""

from .view import SPEC

__all__ = ["SPEC"]
