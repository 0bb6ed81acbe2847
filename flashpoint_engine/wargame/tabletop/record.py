"""A game on a real table with its history, which is saved and replayed as a battle's is."""

from ...core.files.formats import Format
from ..battle.record import Record
from .commands import read_command
from .play import apply, start


class TableRecord(Record):
    FORMAT = Format("tracked games", 1, called="this game", label=("format", "flashpoint-table"))
    _start = staticmethod(start)
    _apply = staticmethod(apply)
    _read_command = staticmethod(read_command)
