from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

from flashpoint_engine.core.files.reading import LARGEST_FILE
from flashpoint_engine.core.files.workbooks import LARGEST_UNPACKED
from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.roster import STAT_NAMES, Roster, UnitProfile
from flashpoint_engine.wargame.forces.sheets import FORMATS, export_roster, template
from flashpoint_engine.wargame.forces.sheets.columns import Table
from flashpoint_engine.wargame.forces.sheets.values import LISTS, TRAITS
from flashpoint_engine.wargame.forces.sheets.writing import Profile, cell_text, fields_of
from flashpoint_engine.wargame.prices import pricer
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.spec import Show, Spec, View

from . import actions
from .inputs import RosterInputs, under
from .keeping import STORED

_IN_THE_TABLE = {
    "units": (*STAT_NAMES, "points"),
    "weapons": ("shots", "damage", "effective_range", "max_range", "points"),
}


def view(inputs: RosterInputs, edition: Edition, show: Show) -> View:
    own, roster = inputs.rows, inputs.rows.roster
    counts = f"{counted(len(own.units), 'unit')} and {counted(len(own.weapons), 'weapon')}"
    traits = [trait.name for trait in replace(edition, roster=roster).every_trait]
    given = roster.under(edition.rules.wargame)
    tables = {
        name: {
            "noun": table.noun,
            "columns": _IN_THE_TABLE[name],
            "fields": {f: _field(table, f, roster, traits) for f in table.titles if f != "sample"},
            "rows": [
                _row(name, row, own.base, given) | _price(row, given, edition)
                for row in getattr(own, name)
            ],
            "sources": [row.name for row in getattr(roster, name)],
        }
        for name, table in actions.TABLES.items()
    }
    last = (
        inputs.changes[-1].model_dump(mode="json", exclude={"before"}) if inputs.changes else None
    )
    return View(
        summary=f"{counts} of your own."
        if own.units or own.weapons
        else "No units of your own yet.",
        data={
            "tables": tables,
            "last": last,
            "formats": list(FORMATS),
            "limits": f"Files of up to {LARGEST_FILE / 1e6:g} MB; "
            f"a workbook may unpack to {LARGEST_UNPACKED / 1e6:g} MB.",
        },
    )


def _field(table: Table, field: str, roster: Roster, traits: list[str]) -> dict[str, Any]:
    annotation, options = table.model.model_fields[field].annotation, {}
    if field in TRAITS:
        kind, options = "list", {name: name for name in traits}
    elif field in LISTS:
        kind, options = "list", {weapon.name: weapon.name for weapon in roster.weapons}
    elif field == "leader":
        leaders = {unit.name: unit.name for unit in roster.units if unit.kind == "leader"}
        kind, options = "menu", {"": "None"} | leaders
    elif field in ("kind", "type"):
        kind, options = "menu", {w: w.replace("_", " ").capitalize() for w in get_args(annotation)}
    else:
        kinds: dict[object, str] = {bool: "toggle", int: "whole", float: "number"}
        kind = kinds.get(annotation, "text")
    choices = [{"value": value, "label": label} for value, label in options.items()]
    return {"title": table.title(field), "kind": kind, "options": choices}


def _row(table: str, row: Profile, base: Roster, given: Roster) -> dict[str, Any]:
    values = {field: getattr(row, field) for field in fields_of(row) if field != "sample"}
    samples = {sample.name.casefold() for sample in getattr(base, table)}
    notes = [values.get("faction"), (values.get("kind") or values["type"]).replace("_", " ")]
    notes += [", ".join(values.get("weapons", ())), ", ".join(given.traits_of(row))]
    notes += ["replaces the book's"] if row.name.casefold() in samples else []
    return {
        "values": {
            f: v if isinstance(v, bool | tuple) else cell_text(v) for f, v in values.items()
        },
        "note": " · ".join(filter(None, notes)),
    }


def _price(row: Profile, roster: Roster, edition: Edition) -> dict[str, Any]:
    if not isinstance(row, UnitProfile) or row.kind == "leader":
        return {}
    fair = pricer(edition.rules.wargame).suggest(roster, row)
    grows = row.most_models > row.least_models
    words = counted(fair.points, "point") + f", and {fair.extra_model_points} for each more" * grows
    same = row.points == fair.points
    return {
        "price": {
            "words": words,
            "taken": same and not (grows and row.extra_model_points != fair.extra_model_points),
            "far": fair.far_from(row.points),
            "reasons": fair.reasons,
        }
    }


def _export(ending: str) -> Callable[[RosterInputs, Edition], File]:
    return lambda inputs, _: File(
        f"roster.{ending}", export_roster(inputs.rows.units, inputs.rows.weapons, ending)
    )


def _template(ending: str) -> Callable[[RosterInputs, Edition], File]:
    return lambda inputs, _: File(f"roster-template.{ending}", template(ending))


SPEC = Spec(
    id="roster",
    label="Edit",
    title="Your units and weapons",
    game="wargame",
    home="designers-units",
    inputs=RosterInputs,
    view=view,
    actions={
        "add": actions.add,
        "edit": actions.edit,
        "delete": actions.delete,
        "accept_price": actions.accept_price,
        "clear": actions.clear,
        "undo": actions.undo,
        "upload": actions.upload,
    },
    downloads={
        **{ending: _export(ending) for ending in FORMATS},
        **{f"template.{ending}": _template(ending) for ending in FORMATS},
    },
    stored=STORED,
    under=under,
    edits=lambda inputs, edition: replace(edition, roster=inputs.rows.roster),
)
