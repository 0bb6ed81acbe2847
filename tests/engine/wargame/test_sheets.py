"""Rosters in files: as people save them, as the book writes them, and past the limits."""

import csv
import io
import re
import zipfile
from datetime import date

import openpyxl
import pytest

from flashpoint_engine import InvalidInputError, load_roster
from flashpoint_engine.wargame.forces.own_units import own_rows, stored_units, with_samples
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster, WeaponProfile
from flashpoint_engine.wargame.forces.sheets import FORMATS, export_roster, import_roster, template
from flashpoint_engine.wargame.forces.sheets.writing import template_rows
from flashpoint_engine.wargame.prices import pricer
from flashpoint_engine.wargame.rules import WargameRules

HEAD = "Name,Speed,Hit Points,Strikes,Attack,Defence,Combat Skill,Accuracy,Morale"
ROW = "Éclaireurs,6,1,2,3,4,2,5,7"
CLEAN = f"{HEAD}\n{ROW}\n"
GUNS = "Name,Shots,Damage,Effective range,Maximum range"
each_format = pytest.mark.parametrize("ending", FORMATS)


def read(text, name="units.csv"):
    return import_roster(text.encode() if isinstance(text, str) else text, name)


def workbook(*rows, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for title, others in sheets.items():
        sheet = book.create_sheet(title)
        for row in others:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def rewritten(data, change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return file.getvalue()


def declaring(size):
    data = workbook(HEAD.split(","), ROW.split(","))
    return rewritten(data, lambda xml: xml.replace(b"A1:I2", size))


def test_eight_stats_are_enough_and_the_defaults_are_told():
    imported = read(CLEAN)
    (unit,) = imported.units
    assert (unit.name, unit.speed, unit.hit_points, unit.strikes) == ("Éclaireurs", 6, 1, 2)
    assert (unit.attack, unit.defence, unit.combat_skill) == (3, 4, 2)
    assert (unit.accuracy, unit.morale) == (5, 7)
    fair = pricer(WargameRules()).suggest(imported.roster, unit)
    assert {default.field: default.value for default in imported.defaults} == {
        "weapons": ("Bejuin rifle",),
        "points": fair.points,
        "faction": "Unaligned",
        "kind": "squad",
        "least_models": 5,
        "most_models": 5,
        "extra_model_points": fair.extra_model_points,
    }


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").replace(",6,", ",6”,").encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "capitals": f"{HEAD.upper()}\n{ROW}",
    "other names": CLEAN.replace("Defence", "defense").replace("Hit Points", "HP"),
    "Armor for Defence": CLEAN.replace("Defence", "Armor"),
    "inch mark": CLEAN.replace(",6,", ',6",'),
    "quoted inch mark": CLEAN.replace(",6,", ',"6""",').replace("Speed", "Speed (in)"),
    "decimal comma": CLEAN.replace(",", ";").replace(";6;", ";6,0;"),
    "blank rows": f"\n\n{HEAD}\n,,,,,,,,\n{ROW}\n\n \n",
    "title": f"My army, second draft\n\n{CLEAN.replace(',', ';')}",
    "Excel's hint": f"sep=;\n{CLEAN.replace(',', ';')}",
    "extra columns": f"No.,{HEAD},Painted\n1,{ROW},yes",
    "labels of one's own": f"{HEAD},Type,Side,Armour\n{ROW},Elite,Rebels,0",
    "row of units": f"{HEAD}\n,inches,,,,,,,\n{ROW}",
    "pasted TOML": "[[Unit]]\n"
    + "".join(f"'{k}' = '{v}'\n" for k, v in zip(HEAD.split(","), ROW.split(","), strict=True)),
    "spaces": CLEAN.replace(",", " , "),
    "workbook": workbook(
        ["Army"], [], HEAD.split(","), ["Éclaireurs", '6"', 1, 2, 3, 4.0, 2, 5, 7]
    ),
    "understated workbook": declaring(b"A1:A1"),
}


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(form):
    assert read(SAVED[form]).units == read(CLEAN).units


def test_what_is_passed_over_is_listed():
    assert read(f"{HEAD},Pionts\n{ROW},9\n# draft").ignored == ("row 3", "column J (Pionts)")
    data = workbook(HEAD.split(","), ROW.split(","), Notes=[["Paint them"]])
    assert read(data).ignored == ("sheet 'Notes'",)


def test_units_name_their_own_weapons_and_the_samples():
    imported = read(
        f"{HEAD},Weapons,Leader,Models\n{ROW},long gun + TRENCH KNIFE,lieutenant,4-8\n"
        'Monks,4,1,1,3,3,3,3,9,,,\n\nWeapons\nWeapon,Shots,Dmg,Range\nLong gun,1,5,"7,5/30"""'
    )
    scouts, monks = imported.units
    assert scouts.weapons == ("Long gun", "Trench knife")
    assert (scouts.least_models, scouts.most_models, monks.weapons) == (4, 8, ())
    assert imported.roster.line_up(scouts)[-1].name == "Lieutenant"
    assert (imported.weapons[0].effective_range, imported.weapons[0].max_range) == (7.5, 30)


def test_type_gives_the_kind_when_it_holds_kinds():
    assert read(f"{HEAD},Type\n{ROW},Solo").units[0].kind == "solo"


def test_a_row_of_totals_is_not_a_unit():
    imported = read(f'{HEAD},Pts\n{ROW},"1,200"\nB,4,1,1,3,3,3,3,7,5\nTotal,10,2,3,6,7,5,8,14,1205')
    assert ([unit.points for unit in imported.units], imported.ignored) == ([1200, 5], ("row 4",))


def test_one_armour_value_makes_a_vehicle():
    (cart,) = read("Name,Speed,Accuracy,Armor,Rear armor\nCart,8,3,7,4").units
    assert (cart.kind, cart.armour.front, cart.armour.top, cart.armour.rear) == ("vehicle", 7, 7, 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "B,4,1,1,3,3,3,4+,7", r"row 3, column H \(Accuracy\): must be a whole number"),
        (CLEAN + "B,4.5,1,1,3,3,3,4,7", r"row 3, column B \(Speed\): must be a whole number"),
        (CLEAN + "B,10cm,1,1,3,3,3,4,7", r"row 3, column B \(Speed\)"),
        (CLEAN + "\nB,4,1,1,3,,3,4,7", r"row 4, column F \(Defence\): is empty"),
        (CLEAN + "B,4,5,1,1,3,3,3,4,7", "row 3, column J: the row has more cells"),
        (CLEAN + ROW.upper(), r"row 3, column A \(Name\).*also the name of row 2"),
        (f'{HEAD},Points\n{ROW},"1,000"', "column J .*ambiguous; write 1000 or 1"),
        (f"{HEAD},HP\n{ROW},2", r"row 1, columns C \(Hit Points\) and J \(HP\)"),
        (f"{HEAD},Armor\n{ROW},9", r"row 2, column J \(Armor\): disagrees with Defence"),
        (f"{HEAD},Weapons\n{ROW},Bejun rifle", "row 2, column J .*did you mean 'Bejuin rifle'"),
        (f"{HEAD},Leader\n{ROW},Major", "row 2, column J .*no leader is named 'Major'"),
        (f"{HEAD},Weapons\n{ROW},Sun lance+Ore pick", "row 2, column J .*Heavy"),
        (f'{HEAD},Notes\n{ROW},"oops\nB,4,1,1,3,3,3,4,7', "row 2, column J: a quotation mark"),
        (f"{GUNS}\nGun,1,4,24,12", r"row 2, column E \(Maximum range\): max range must"),
        (CLEAN.replace(",Morale", ",Nerve"), "row 2, Morale: is missing"),
        (workbook([*HEAD.split(","), "Models"], [*ROW.split(","), date(2024, 5, 10)]), "a date"),
        (workbook([*HEAD.split(","), "Points"], [*ROW.split(","), "=B2*2"]), "no saved result"),
        ("", "no header row"),
        (HEAD, "no units and no weapons"),
        ("version = 2\n[[units]]\n", "newer version"),
        (b"PK\x03\x04 cut off", "not a workbook"),
        (b" " * 2_000_001, "limit of 2 MB"),
        (HEAD + "".join(f"\n{n}{ROW}" for n in range(501)), "limit of 500 units"),
        (CLEAN + ("," * 200 + "\n") * 800, "150,000 cells"),
        (CLEAN + "," * 300, "256 columns"),
        (declaring(b"A1:XFD1048576"), "limit of 5,000 rows"),
        (rewritten(declaring(b"A1:I2"), lambda x: x.replace(b'r="2"', b'r="999999"')), "5,000"),
        (rewritten(workbook(), lambda xml: xml + b" " * 10_000_000), "unpacked.*10 MB"),
    ],
    # A workbook's bytes hold the time, and every worker must arrive at the same ids.
    ids=lambda value: re.sub(r"\W+", "_", value[-24:]) if isinstance(value, str) else "bytes",
)
def test_refusals_name_the_place_and_the_cause(text, message):
    with pytest.raises(InvalidInputError, match=message):
        read(text)


def awkward_rows():
    names = ["=1+1", "@SUM(A1)", "'-x", 'A, "B"; C', "007", "<b>ü</b>", "Total", "#N/A", "None"]
    weapons = [
        WeaponProfile(name=name, shots=1, damage=1, effective_range=1.125, max_range=1000)
        for name in names
    ]
    grunt = SAMPLE_ROSTER.unit("Grunt")
    units = [grunt.but(name=name, faction=name, weapons=[name]) for name in names]
    return (*units, grunt.but(name="All", weapons=names)), tuple(weapons)


@each_format
@pytest.mark.parametrize(
    "rows", [(SAMPLE_ROSTER.units, SAMPLE_ROSTER.weapons), awkward_rows()], ids=["book", "awkward"]
)
def test_an_export_reads_back_the_same(rows, ending):
    imported = read(export_roster(*rows, ending), f"roster.{ending}")
    assert (imported.units, imported.weapons) == rows
    assert (imported.defaults, imported.ignored) == ((), ())


def test_no_exported_cell_is_a_formula():
    book = openpyxl.load_workbook(io.BytesIO(export_roster(*awkward_rows(), "xlsx")))
    assert book["Units"]["A2"].value == "=1+1"
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    rows = csv.reader(io.StringIO(export_roster(*awkward_rows(), "csv").decode("utf-8-sig")))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@", "+", "-"))]


@each_format
def test_a_template_loads_and_survives_storage(ending, tmp_path):
    path = tmp_path / f"army.{ending}"
    path.write_bytes(template(ending))
    stored = Roster.read(stored_units(with_samples(load_roster(path))))
    assert [list(rows) for rows in own_rows(stored)] == list(template_rows())
