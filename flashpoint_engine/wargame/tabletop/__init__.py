"""A battle on a real table. The rules are `battle`'s, and the players say what they measure."""

from .commands import Assault, Aura, Fled, Hold, Hurt, Moved, TableCommand, Volley, read_command
from .due import due
from .play import plan_assault, plan_volley
from .record import TableRecord

__all__ = [
    "Assault",
    "Aura",
    "Fled",
    "Hold",
    "Hurt",
    "Moved",
    "TableCommand",
    "TableRecord",
    "Volley",
    "due",
    "plan_assault",
    "plan_volley",
    "read_command",
]
