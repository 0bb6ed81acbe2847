"""Playtests: how single games ended, and what a pile of them says."""

from .report import Report, Table
from .results import FORMAT, GameResult, SideResult, UnitResult, distinct, read_results, to_data

__all__ = [
    "FORMAT",
    "GameResult",
    "Report",
    "SideResult",
    "Table",
    "UnitResult",
    "distinct",
    "read_results",
    "to_data",
]
