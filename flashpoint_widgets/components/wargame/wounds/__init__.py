"""The wound and armour sliders."""

from .view import SPEC

__all__ = ["SPEC"]
