from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.core.model import on_screen
from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import LONGEST_NAME, Edition
from flashpoint_widgets.figures.book.changes import listing
from flashpoint_widgets.runtime.spec import Show, Spec, View
from flashpoint_widgets.ui import controls, parts
from flashpoint_widgets.ui.html import join, tag

from . import inputs as actions
from .inputs import BOOK, NOW, Inputs


def view(inputs: Inputs, edition: Edition, _show: Show) -> View:
    latest = inputs.versions[::-1]
    names = {NOW: "As it is now", **{v.id: v.name for v in latest}, BOOK: "The book"}
    before = inputs.before if inputs.before in names else [*names][1]
    after = inputs.after if inputs.after in names else NOW
    report = Markup()
    if inputs.comparing:
        try:
            a, b = (
                replace(inputs.side(k, edition), name=names[k], release="") for k in (before, after)
            )
            report = _compared(a, b)
        except FlashpointError as error:
            report = tag("p", f"They cannot be compared: {on_screen(error)}.", class_="fp-error")
    kept = f"{counted(len(latest), 'version')} kept." if latest else "No versions kept yet."
    return View(
        summary=inputs.notice or kept,
        controls={
            "pair": [
                controls.menu("before", "A, before", before, names),
                controls.menu("after", "B, after", after, names),
            ]
        },
        data={
            "versions": [v.model_dump(exclude={"edition"}) for v in latest],
            "usual_name": edition.title,
            "longest": LONGEST_NAME,
            "report": report,
            "restoring": inputs.restoring,
        },
    )


@lru_cache(maxsize=2)
def _compared(a: Edition, b: Edition) -> Markup:
    # Here, so that the chapter opens without the solver.
    from flashpoint_engine.comparison import compare, sections

    report = compare(b, a)
    folds = (
        parts.folded(
            section.title,
            section.note and tag("p", section.note, class_="fp-hint"),
            parts.table(section.title, section.head, section.rows),
        )
        for section in sections(report)
        if section.key not in ("changes", "texts")
    )
    return join(tag("p", report.summary), listing(report.differences), folds)


SPEC = Spec(
    id="versions",
    label="Keep",
    title="Your versions",
    game="book",
    home="designers-edition",
    inputs=Inputs,
    view=view,
    actions={
        "keep": actions.keep,
        "restore": actions.restore,
        "delete": actions.delete,
        "compare": actions.compare,
    },
    stored=actions.STORED,
    edits=lambda _inputs, edition: edition,
)
