"""Inputs to view: the open tab, and no other."""

from dataclasses import replace

from flashpoint_engine.edition import Edition
from flashpoint_widgets.runtime.spec import Show, View
from flashpoint_widgets.ui import controls

from . import adventure_view, characters_view, table_view
from .inputs import Inputs

_TABS = {
    "adventure": ("Adventure", adventure_view.view),
    "characters": ("Characters", characters_view.view),
    "check": ("Party", table_view.check),
    "contest": ("Contest", table_view.contest),
}
PARTS = (*_TABS, "files")


def view(inputs: Inputs, edition: Edition, show: Show) -> View:
    shown = [name for name in _TABS if name in show] or list(_TABS)
    tab = inputs.tab if inputs.tab and inputs.tab in shown else shown[0]
    drawn = _TABS[tab][1](inputs, edition.rules.mishaps)
    labels = {name: _TABS[name][0] for name in shown}
    tabs = controls.choice("tab", "Page of the sheet", tab, labels) if len(shown) > 1 else None
    data = {"tab": tab, "tabs": tabs, "notice": inputs.notice, "page": drawn.data}
    return replace(drawn, data=data)
