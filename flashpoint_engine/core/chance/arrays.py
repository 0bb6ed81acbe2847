"""NumPy, imported on first use: only best play in a challenge needs it, and it is large."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array = NDArray[Any]
    Floats = NDArray[np.float64]
    Flags = NDArray[np.bool_]
    Codes = NDArray[np.intp]
else:
    Array = Floats = Flags = Codes = Any

    class _NumPy:
        def __getattr__(self, name):
            # Tools that inspect a module's names must not set off the import.
            if name.startswith("_"):
                raise AttributeError(name)
            value = vars(self)[name] = getattr(import_module("numpy"), name)
            return value

    np = _NumPy()

__all__ = ["Array", "Codes", "Flags", "Floats", "np"]
