from markupsafe import Markup

from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.playtests import GameResult, Report, Table
from flashpoint_widgets.runtime.spec import Show, Spec, View
from flashpoint_widgets.ui import controls, parts
from flashpoint_widgets.ui.html import join, tag

from . import inputs as actions
from . import sending
from .inputs import Batch, Inputs


def _table(table: Table) -> Markup:
    note = tag("p", table.note, class_="fp-hint") if table.note else None
    return tag("div", parts.table(table.title, table.head, table.rows), note, class_="fp-stack")


def _about(game: GameResult) -> str:
    date = f", {game.date:%Y-%m-%d}" if game.date else ""
    return f"{game.scenario}: {game.outcome}. {game.release}{date}."


def _comments(report: Report) -> Markup:
    quotes = [
        tag("li", tag("p", text), tag("p", _about(game), class_="fp-hint"))
        for game, text in report.comments
    ]
    heading = tag("p", "Comments", class_="fp-heading")
    return tag("div", heading, tag("ul", quotes), class_="fp-comments") if quotes else join()


def _news(batch: Batch) -> str:
    repeats = f" Skipped {counted(batch.repeats, 'repeat')}." if batch.repeats else ""
    return f"Added {counted(batch.added, 'game')}.{repeats}"


def _forces(game: GameResult) -> str:
    return " ".join(
        f"{side.name}: {listed(u.unit + ' (lost)' * u.lost for u in side.units)}."
        for side in game.sides
        if side.units
    )


def view(inputs: Inputs, _edition: Edition, _show: Show) -> View:
    report, filters = Report(inputs.shown), []
    if len(releases := sorted({game.release for game in inputs.results})) > 1:
        names = {"": "All releases"} | {name: name for name in releases}
        filters.append(controls.menu("release", "Release", inputs.chosen_release, names))
    if any(side.computer for game in inputs.results for side in game.sides):
        filters.append(
            controls.toggle("people_only", "Only games between people", inputs.people_only)
        )
    return View(
        report.summary if inputs.results else "No results yet.",
        controls={"filters": filters},
        data={
            "news": _news(inputs.batch) if inputs.batch else "",
            "unread": list(inputs.batch.unread) if inputs.batch else [],
            "report": join(map(_table, report.tables()), _comments(report)),
            "games": [
                {"id": game.id, "about": _about(game), "forces": _forces(game)}
                for game in reversed(report.games)
            ],
        },
    )


SPEC = Spec(
    id=sending.WIDGET,
    label="Collect",
    title=sending.TITLE,
    game="wargame",
    home=sending.CHAPTER,
    inputs=Inputs,
    view=view,
    actions={"upload": actions.upload, "paste": actions.paste, "remove": actions.remove},
    downloads={"results": actions.download},
    stored=actions.STORED,
)
