"""A result on its way from a player's phone to a designer."""

from pathlib import Path

from playwright.sync_api import expect

from tests.driving import both_hosts_slow, control, settled, single_tap, wait_until_live

STORED = Path(__file__).parent.parent / "stored"


@both_hosts_slow
def test_a_form_on_a_phone_reaches_the_designers_pile(visit):
    page = visit(phone=True).open("wargame-playtests")
    form = page.locator(".fp-result")
    control(form, "sides.1.score").locator("input").fill("12")
    form.get_by_label("How did it play?").fill("Armour <i>rules</i>")
    single_tap(settled(form).get_by_role("button", name="Copy the result’s link"))
    link = form.locator(".fp-sending input").input_value()

    designer = visit()
    designer.page.goto(link)
    pile = wait_until_live(designer.page).locator(".fp-playtests")
    expect(pile).to_contain_text("Armour <i>rules</i>")
    pile.get_by_role("button", name="Add to mine").click()
    expect(pile.get_by_role("button", name="Add the links")).to_be_visible()
    settled(pile)
    pile = designer.reload().locator(".fp-playtests")
    expect(pile.locator(".fp-summary")).to_have_text("1 game, of which 1 with miniatures.")


def test_a_battles_result_and_a_pile_of_files_reach_the_workbench(visit, tmp_path):
    reader = visit()
    page = reader.open("wargame-table")
    table = page.locator(".fp-battle")
    table.locator("input[type=file]").first.set_input_files(STORED / "save-1.json")
    table.get_by_label("How did it play?").fill("A long slog")
    with page.expect_download() as download:
        table.get_by_role("button", name="Download the result").click()
    download.value.save_as(tmp_path / "result.json")

    address = page.locator("nav").get_by_role("link", name="Workbench", exact=True)
    page.goto(address.evaluate("(link) => link.href"), timeout=90_000)
    page.get_by_role("radio", name="Playtests", exact=True).check()
    pile = page.locator(".fp-playtests")
    names = "save-1.json", "results-1.json", "house-1.toml"
    files = [tmp_path / "result.json", *(STORED / name for name in names)]
    pile.locator("input[type=file]").set_input_files(files)
    expect(pile).to_contain_text("Added 3 games. Skipped 1 repeat.")
    expect(pile).to_contain_text("house-1.toml: this is not a result")
    expect(pile.locator(".fp-comments")).to_contain_text("A long slog")
    settled(pile)
    pile = reader.open("wargame-playtests").locator(".fp-playtests")
    expect(pile.locator(".fp-summary")).to_contain_text("3 games")
