"""House rules and links, as a designer and a playtester meet them."""

from playwright.sync_api import expect

from tests.driving import (
    bar_button,
    both_hosts,
    change_rule,
    control,
    serve,
    settled,
    wait_until_live,
)

CELL = "challenge.matrix.advance.subvert.deal"


@both_hosts
def test_a_changed_cell_runs_through_the_book_and_travels_in_a_link(visit):
    designer = visit()
    page = designer.open("challenge-exchange")
    tables = page.locator(".fp-live .fp-figure").filter(has=page.locator("table"))
    expect(tables.filter(has_text="deal 7")).to_have_count(0)
    change_rule(page, CELL, 7)
    expect(tables.filter(has_text="deal 7").first).to_be_visible()
    expect(page.locator(".fp-house-rule")).to_contain_text("deal): 7 (the book: 3)")
    expect(page.locator(".fp-page")).to_contain_text("1 change")

    page = designer.open("challenge-odds")
    widget = page.locator(".fp-matrix.fp-full").last
    expect(widget.locator(".fp-moved").first).to_contain_text("book: ")
    control(widget, "party_modifier").locator("input").press("ArrowUp")
    result = settled(widget).locator(".fp-outcome").inner_text()
    widget.get_by_role("button", name="Copy link").click()
    link = widget.locator(".fp-copied input").input_value()
    assert link.startswith(designer.address("challenge-odds") + "#fp=1.")

    tester = visit(phone=True)
    page = tester.open("credits")
    expect(page.locator(".fp-strip.fp-idle")).to_be_attached()
    change_rule(page, "challenge.base_disposition", 9)
    expect(page.locator(".fp-page")).to_contain_text("1 change")
    own = page.evaluate("localStorage['flashpoint.house']")
    bar_button(page, "Open a link").tap()
    page.get_by_label("Paste a link").fill(link.replace(designer.url, "https://elsewhere.test/u/"))
    with page.expect_navigation():
        page.get_by_role("button", name="Open", exact=True).tap()
    widget = wait_until_live(page).locator(".fp-matrix.fp-full").last
    expect(widget.locator(".fp-outcome")).to_have_text(result, use_inner_text=True)
    expect(widget).to_be_in_viewport()
    assert page.evaluate("localStorage['flashpoint.house']") == own

    page = tester.open("challenge-reference")
    expect(page.locator(".fp-page")).to_contain_text("Rules from a link")
    expect(page.locator("main")).to_contain_text("deal 7", use_inner_text=True)
    page.get_by_role("button", name="Back to mine").tap()
    expect(page.locator("main")).not_to_contain_text("deal 7", use_inner_text=True)

    page.goto(tester.address("challenge-reference") + "#" + link.partition("#")[2][:-20])
    expect(wait_until_live(page).locator(".fp-page")).to_contain_text("cut off or damaged")


def test_files_presets_other_tabs_and_the_public_address(visit, tmp_path):
    with serve("--public-url", "https://book.test/rules/") as site:
        reader = visit(site.url)
        other = reader.context.new_page()
        other.goto(site.url + "credits.ipynb")
        page = reader.open("credits")
        bar_button(page, "Edit house rules").click()
        editor = page.locator(".fp-editor")
        editor.get_by_text("Start from a preset").click()
        editor.get_by_role("button", name="Fortify bites back").click()
        expect(wait_until_live(other).locator(".fp-page")).to_contain_text("Fortify bites back")
        with page.expect_download() as download:
            editor.get_by_role("button", name="Download").click()
        saved = download.value.path().read_text()
        assert 'healing = "uncapped"' in saved

        file = tmp_path / "house.toml"
        file.write_text(saved.replace("healing =", "heeling ="))
        editor.get_by_label("Load a file").set_input_files(file)
        expect(editor.get_by_role("alert")).to_contain_text("did you mean 'challenge.healing'")
        file.write_text(saved.replace("Fortify bites back", "<img src=x>"))
        editor.get_by_label("Load a file").set_input_files(file)
        expect(page.locator(".fp-page")).to_contain_text("<img src=x>")

        editor.get_by_role("button", name="Copy link").click()
        link = editor.locator(".fp-copied input").input_value()
        assert link.startswith("https://book.test/rules/#fp=1.index.")
        expect(reader.reload().locator(".fp-page")).to_contain_text("<img src=x>")
        reader.close()
