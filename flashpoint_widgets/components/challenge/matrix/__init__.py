"""The challenge matrix explorer."""

from .view import SPEC

__all__ = ["SPEC"]
