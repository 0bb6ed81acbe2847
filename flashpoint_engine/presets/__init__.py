"""Ready-made house rules, each of which repairs something that the numbers show."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ..edition import Edition


@cache
def presets() -> Mapping[str, Edition]:
    """By file name, without its extension."""
    return {p.stem: Edition.load(p) for p in sorted(Path(__file__).parent.glob("*.toml"))}
