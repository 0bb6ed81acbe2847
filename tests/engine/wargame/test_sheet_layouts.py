"""Unit sheets in the layouts that designers keep them in."""

import io

import openpyxl
import pytest

from flashpoint_engine import InvalidInputError
from flashpoint_engine.wargame.forces.own_units import (
    own_rows,
    stored_units,
    with_rows,
    with_samples,
)
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster
from flashpoint_engine.wargame.forces.sheets import export_roster, import_roster

HEAD = "Name,Speed,HP,Strikes,Attack,Defence,CS,Accuracy,Morale"
FAST, SLOW = "8,1,1,3,3,2,4,7", "4,3,1,5,5,4,2,9"
GUNS = "Name,Type,Range,Shots,Damage,Attack bonus"


def read(*lines):
    return import_roster("\n".join(lines).encode())


def refusal(*lines):
    with pytest.raises(InvalidInputError) as error:
        read(*lines)
    return str(error.value)


def read_merged(lines, *spans):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in lines:
        book.active.append([int(c) if c.isdecimal() else c or None for c in line.split(",")])
    for span in spans:
        book.active.merge_cells(span)
    book.save(file)
    return import_roster(file.getvalue())


def each(rows, *fields):
    return [tuple(getattr(row, field) for field in fields) for row in rows]


def test_a_merged_cell_holds_for_each_row_that_it_covers():
    lines = [f"{HEAD},Faction,Weapons", f"Hares,{FAST},East,Ore pick", "Stoats", f"Oxen,{SLOW}"]
    stats = [f"{column}2:{column}3" for column in "BCDEFGHI"]
    units = read_merged(lines, "J2:J4", "K2:K3", *stats).units
    assert each(units, "speed", "faction", "weapons") == [
        (8, "East", ("Ore pick",)),
        (8, "East", ("Ore pick",)),
        (4, "East", ()),
    ]


def test_a_unit_merged_down_beside_its_weapons_is_one_unit():
    lines = [f"{HEAD},Weapons", f"Hares,{FAST},Slug thrower", ",,,,,,,,,Ore pick"]
    expected = [("Hares", ("Slug thrower", "Ore pick"))]
    merged = read_merged(lines, *(f"{column}2:{column}3" for column in "ABCDEFGHI"))
    assert each(merged.units, "name", "weapons") == expected
    assert each(read(*lines).units, "name", "weapons") == expected


def test_a_header_may_take_two_rows():
    (gun,) = read("Name,Range,,Shots,Damage", ",Effective,Max,,", "Bow,9,21,1,3").weapons
    assert (gun.effective_range, gun.max_range) == (9, 21)
    lines = ["Name,Speed,Accuracy,Armor", ",,,Front,Side,Rear,Top,Bottom", "Cart,8,3,9,8,7,6,5"]
    for imported in (read(*lines), read_merged(lines, "A1:A2", "B1:B2", "C1:C2", "D1:H1")):
        assert [value for _, value in imported.units[0].armour] == [9, 8, 7, 6, 5]
    (unit,) = read("Name,Profile", HEAD.removeprefix("Name"), f"Hares,{FAST}").units
    assert (unit.name, unit.morale) == ("Hares", 7)


def test_ranges_and_types_in_a_designers_words():
    imported = read(
        GUNS,
        'Bow,Arrow,0"-20",1,3,',
        "Club,,Melee,-,-,+2",
        "Pot,Grenades,6,1,4,",
        'Lobber,"Heavy weapon, indirect",12/30,1,4,',
    )
    assert each(imported.weapons, "type", "effective_range", "max_range", "grenade") == [
        ("mobile", 20, 20, False),
        ("close_combat", 0, 0, False),
        ("mobile", 6, 6, True),
        ("heavy", 12, 30, False),
    ]
    assert imported.weapons[3].indirect
    assert imported.ignored == ("row 2, column B (Type): 'Arrow' is not understood",)
    assert "did you mean 'heavy'" in refusal(GUNS, "Bow,Hevy,20,1,3,")
    assert "more than one type" in refusal(GUNS, "Bow,Heavy pistol,20,1,3,")


def test_one_label_of_ones_own_does_not_hide_the_kinds():
    imported = read(f"{HEAD},Type", f"Chief,{FAST},Solo", f"Oxen,{SLOW},Cattle")
    assert each(imported.units, "kind", "least_models") == [("solo", 1), ("squad", 5)]
    assert imported.ignored == ("row 3, column J (Type): 'Cattle' is not understood",)


@pytest.mark.parametrize(("models", "points", "full"), [("4-8", 48, 96), ("5-10", 8, 18)])
def test_an_extra_model_costs_its_share_of_the_points(models, points, full):
    imported = read(f"{HEAD},Models,Points", f"Hares,{FAST},{models},{points}")
    (unit,) = imported.units
    assert imported.roster.price(unit, unit.most_models) == full


def test_size_is_a_number_of_models_only_as_a_range():
    tall = read(f"{HEAD},Size", f"Troll,{SLOW},12")
    assert (tall.units[0].most_models, tall.ignored) == (5, ("column J (Size)",))
    assert read(f"{HEAD},Size", f"Hares,{FAST},3-12").units[0].most_models == 12


def test_a_row_that_has_lost_a_number_asks():
    head, whole = f"{HEAD},Points,Notes", f"Hares,{FAST},8"
    assert refusal(head, whole, "Oxen,4,3,5,5,4,2,9,12").startswith("row 3, column J: the row is")
    assert len(read(head, f"{whole},Quick", f"Oxen,{SLOW},12", f"Goats,{SLOW},").units) == 3


@pytest.mark.parametrize(
    "row",
    [
        "Average,6,2,1,4,4,3,3,8,10",
        "Total points,,,,,,,,,20",
        "Eastern total,12,4,2,8,8,6,6,16,20",
        "Subtotal,=SUM(B2:B3),,,,,,,,",
        ",,,,,,,,Total,20",
        "The west,,,,,,,,,",
    ],
)
def test_summaries_and_subheadings_are_skipped_and_listed(row):
    imported = read(f"{HEAD},Pts", f"Hares,{FAST},8", f"Oxen,{SLOW},12", row, f"Goats,{SLOW},9")
    assert (len(imported.units), imported.ignored) == (3, ("row 4",))


def test_a_unit_may_have_a_summarys_name():
    imported = read(HEAD, f"Hares,{FAST}", f"Mean machine,{FAST}", f"Average,{SLOW}")
    assert (len(imported.units), imported.ignored) == (3, ())


def test_weapons_may_have_several_columns():
    head = f"{HEAD},Weapon 1,Weapon 2,Melee weapon"
    (unit,) = read(head, f"Hares,{FAST},Slug thrower,-,Ore pick").units
    assert unit.weapons == ("Slug thrower", "Ore pick")
    assert "column L (Melee weapon): no weapon" in refusal(head, f"Hares,{FAST},,,Spoon")


@pytest.mark.parametrize(
    "cell", ["2x Core drill", "2 × core drill", "Core drill (x2)", "2 Core drills", "Core drill x2"]
)
def test_a_vehicles_weapons_may_be_counted(cell):
    (cart,) = read("Name,Speed,Accuracy,Armour,Weapons", f"Cart,8,3,6,{cell} & Sun lance").units
    assert cart.weapons == ("Core drill", "Core drill", "Sun lance")


def test_a_count_in_a_squad_asks_as_it_would_multiply_a_bonus():
    assert "with no number" in refusal(f"{HEAD},Weapons", f"Hares,{FAST},5x Ore pick")


def test_a_known_name_is_matched_before_the_cell_is_split():
    units = f"{HEAD},Weapons", f"Hares,{FAST},Ore pick / Bow w/ sight + 2 Bore"
    imported = read(*units, GUNS, "Bow w/ sight,,20,1,3,", "2 Bore,,9,1,6,")
    assert imported.units[0].weapons == ("Ore pick", "Bow w/ sight", "2 Bore")


def test_a_bought_gun_replaces_a_gun():
    row = f"Hares,{FAST},Ore pick;Blasting charge;Slug thrower,Pulse carbine"
    imported = read(f"{HEAD},Weapons,Upgrades", row)
    carried = imported.roster.carried(imported.units[0], "Pulse carbine")
    assert [weapon.name for weapon in carried] == ["Pulse carbine", "Ore pick", "Blasting charge"]


def test_factions_are_spelt_one_way_and_tell_namesakes_apart():
    imported = read(
        f"{HEAD},Faction,Kind,Leader",
        f"Levy,{FAST},EAST,,Chief",
        f"Chief,{FAST},East,leader,",
        f"Levy,{SLOW},lomarda,,Chief",
        f"Chief,{SLOW},LOMARDA,leader,",
    )
    assert each(imported.units, "name", "faction", "leader") == [
        ("Levy (East)", "East", "Chief (East)"),
        ("Chief (East)", "East", None),
        ("Levy (Lomarda)", "Lomarda", "Chief (Lomarda)"),
        ("Chief (Lomarda)", "Lomarda", None),
    ]


def test_the_books_units_keep_what_they_cannot_swap():
    imported = read(f"{HEAD},Kind", f"Lieutenant,{FAST},solo", GUNS, "Rivet pistol,heavy,12,1,3,")
    for roster in (imported.roster, with_samples(Roster.read(stored_units(imported.roster)))):
        leader = roster.line_up(roster.unit("Grunt"))[-1]
        assert leader.but(name="Lieutenant") == SAMPLE_ROSTER.unit("Lieutenant")
        assert roster.carried(roster.unit("Jarle"))[0].type == "pistol"
        assert own_rows(roster) == (imported.units, imported.weapons)
    assert "Leader: Lieutenant (book), for Grunt" in map(str, imported.defaults)
    copy = imported.roster.unit("Grunt").but(name="Veterans")
    assert import_roster(export_roster([copy], [], "csv")).units == (copy,)
    assert with_rows([], []) == SAMPLE_ROSTER


def test_a_spreadsheets_errors_ask():
    lines = [f"{HEAD},Faction", f"#REF!,{FAST},East", f"Oxen,{SLOW},=Sides!A1"]
    for reader in (lambda: read(*lines), lambda: read_merged(lines)):
        with pytest.raises(InvalidInputError, match=r"A \(Name\): #REF!.*\n.*J .*no saved result"):
            reader()


def test_every_bad_cell_is_told_at_once_and_nothing_else_is_blamed():
    told = refusal(
        f"{HEAD},Weapons,Leader",
        "Hares,fast,1,1,3,,2,4+,7,Bow,",
        f"Oxen,{SLOW},Bow,",
        f"Goats,{SLOW},,Nobody",
        GUNS,
        "Bow,,20,many,3,",
    ).splitlines()
    assert told[0] == "there are 5 things to change"
    assert sorted(line.split(" (")[0] for line in told[1:]) == [
        f"• row {row}, column {column}" for row, column in ("2B", "2F", "2H", "4K", "6D")
    ]
    split = refusal(f"{HEAD},Weapons", f"Oxen,{SLOW},Bow", GUNS, "Bow,,7,5,1,3,,x")
    assert split.startswith("row 4, column H: the row has more cells")
    many = refusal(HEAD, *(f"Unit {n},x,x,x,x,x,x,x,x" for n in range(400)))
    assert len(many.splitlines()) == 31
    assert refusal(HEAD.replace("Morale", "Nerve"), f"A,{FAST}", f"B,{FAST}").count("Morale") == 1
