"""A designer's own units, from a spreadsheet to the rest of the book."""

from playwright.sync_api import expect

from flashpoint_engine.wargame.forces.sheets import import_roster
from tests.driving import both_hosts, control, settled

NAME = "<img src=x> Éclaireurs"
SHEET = (
    "My army\n\nName;Speed;HP;Strikes;Attack;Defense;Combat Skill;Accuracy;Morale;Painted\n"
    f'{NAME};6";1;1;3;3;2;4;7;yes\n'
)


@both_hosts
def test_an_imported_unit_is_edited_tried_deleted_and_kept(visit, tmp_path):
    designer = visit(phone=True)
    page = designer.open("designers-units")
    editor, wounds = page.locator(".fp-roster"), page.locator(".fp-wounds")
    file = tmp_path / "army.csv"
    file.write_text(SHEET, encoding="cp1252")
    editor.get_by_label("Import a file").set_input_files(file)
    expect(editor).to_contain_text(f"Weapons: Bejuin rifle, for {NAME}")
    expect(editor).to_contain_text("column J (Painted)")

    menu = control(wounds, "attacker.unit").locator("select")
    menu.select_option(label=f"{NAME} (Unaligned)")
    before = settled(wounds).locator(".fp-summary").inner_text()
    editor.get_by_label(f"Accuracy of {NAME}").fill("1")
    page.keyboard.press("Enter")
    expect(wounds.locator(".fp-summary")).not_to_have_text(before)
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    editor.get_by_role("button", name=f"Delete {NAME}").tap()
    expect(menu).not_to_contain_text(NAME)
    expect(wounds.locator(".fp-error")).to_be_empty()
    editor.get_by_role("button", name="Undo").tap()
    with page.expect_download() as download:
        editor.get_by_role("group", name="Export").get_by_role("button", name="XLSX").tap()
    (unit,) = import_roster(download.value.path().read_bytes()).units
    assert (unit.name, unit.speed, unit.accuracy) == (NAME, 6, 1)

    page = designer.open("wargame-forces")
    expect(page.locator(".fp-live .fp-unit-card").last).to_contain_text(NAME)
    expect(page.locator("img[src=x]")).to_have_count(0)
