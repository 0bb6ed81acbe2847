"""An edition's heading, words and scenarios, and its zip. It shares the house rules' storage."""

from .view import SPEC

__all__ = ["SPEC"]
