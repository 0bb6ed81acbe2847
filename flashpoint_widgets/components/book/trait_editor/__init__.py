"""The traits of the house-rules editor, standing alone in a chapter."""

from dataclasses import replace

from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition
from flashpoint_widgets.runtime.spec import Show, View

from ..rules_editor import SPEC as EDITOR
from ..rules_editor.inputs import EditorInputs, edits
from ..rules_editor.trait_view import traits_view

__all__ = ["SPEC"]


def view(inputs: EditorInputs, edition: Edition, _show: Show) -> View:
    house = edits(inputs, edition)
    count = len(house.every_trait)
    return View(
        summary=f"Your rules have {counted(count, 'trait')}." if count else "No traits yet.",
        data={"brought": inputs.brought, "traits": traits_view(inputs, house)},
    )


SPEC = replace(EDITOR, id="traits", title="Your traits", home="designers-traits", view=view)
