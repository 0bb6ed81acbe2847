"""The challenge table."""

from .view import SPEC

__all__ = ["SPEC"]
