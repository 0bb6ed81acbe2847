"""What a stranger meets first, and how a reader knows where they are."""

from urllib.request import urlopen

from playwright.sync_api import expect

from tests.driving import bar_button, both_hosts, change_rule


@both_hosts
def test_a_phones_first_screen_has_a_game_and_no_designers_controls(visit):
    page = visit(phone=True).open("index")
    expect(page.locator(".fp-strip")).to_be_hidden()
    fire, picture = page.get_by_role("button", name="Fire!"), page.locator(".fp-first-volley > svg")
    expect(fire).to_be_in_viewport(ratio=1)
    fire.tap()
    expect(page.locator(".fp-first-volley:visible")).to_contain_text("3 of 5 down")
    expect(picture.last).to_be_in_viewport(ratio=1)
    expect(picture.last.locator(".fp-down")).to_have_count(3)

    expect(bar_button(page, "Your work")).to_be_in_viewport()
    change_rule(page, "wargame.turns", 5)
    expect(page.locator(".fp-strip")).to_contain_text("House rules")
    expect(page.locator(".fp-contents")).to_be_hidden()


@both_hosts
def test_the_contents_follow_the_reader_through_a_chapter(visit):
    page = visit().open("wargame-shooting")
    expect(page.locator(".fp-part")).to_contain_text("5 of ")
    page.locator(".fp-sections").get_by_role("link", name="Who falls?").click()
    expect(page.locator(".fp-here")).to_have_text("Who falls?")
    assert 0.3 < page.locator(".fp-read-line").bounding_box()["width"] / 1280 < 0.9
    page.locator("a[rel=next]").click()
    expect(page.locator(".fp-part")).to_contain_text("6 of ")
    expect(page.locator(".fp-sections")).to_have_count(1)
    expect(page.locator(".fp-sections")).not_to_contain_text("Who falls?")


@both_hosts
def test_a_link_has_a_preview(visit):
    page = visit().open("gm-challenge")
    tags = page.evaluate(
        """() => Object.fromEntries([...document.querySelectorAll("meta[property]")].map(
            (tag) => [tag.getAttribute("property"), tag.content]))"""
    )
    assert tags["og:title"] == "Run a challenge"
    assert tags["og:description"].startswith("Choose how hard a scene should be")
    address = page.evaluate("(path) => new URL(path, location).href", tags["og:image"])
    with urlopen(address) as picture:
        assert picture.read(4) == b"\x89PNG"
    expect(page.get_by_role("button", name="Find scenes")).to_be_visible()
