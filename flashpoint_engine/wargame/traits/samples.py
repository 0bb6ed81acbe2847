"""Ready traits for a designer to start from. The book's own rules use none of them."""

import tomllib
from functools import cache
from importlib.resources import files

from .trait import Trait, read_traits


@cache
def sample_traits() -> tuple[Trait, ...]:
    """Each is marked as a sample, and is given to nobody."""
    rows = tomllib.loads((files(__package__) / "samples.toml").read_text(encoding="utf-8"))
    return read_traits([row | {"sample": True} for row in rows["traits"]])
