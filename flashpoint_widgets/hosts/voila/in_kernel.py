"""Imported by a page's kernel as it starts, usually before any reader is waiting for it."""

import gc

import comm

import flashpoint_widgets
from flashpoint_engine.core.chance.arrays import np

# Every chapter needs the first of these, and it brings in nearly all that the others use.
for name in ("Page", "Matrix", "Ability", "Wounds", "SightSandbox"):
    getattr(flashpoint_widgets, name)
# Likewise NumPy, which the engine would import at a challenge's first answer.
np.zeros(1)

# Through this target a browser could make widgets of its own in the kernel.
comm.get_comm_manager().unregister_target("jupyter.widget", None)  # type: ignore[arg-type]

# A collection that walks all those modules would stall a slider.
gc.freeze()
