"""The editor of a designer's own units and weapons."""

from .view import SPEC

__all__ = ["SPEC"]
