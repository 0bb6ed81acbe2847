"""A house rule reaches the boxes, search and the glossary's notes, with a kernel or without."""

from playwright.sync_api import expect

from tests.driving import both_hosts_slow, serve_one_reader
from tests.visitor import Visitor, fetch

SET_D12 = """localStorage.setItem("flashpoint.house", '{"wargame.morale_dice": "d12"}')"""


def look_up(page, query):
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill(query)
    return page.locator(".fp-search a").first


def note_on_morale(page):
    page.locator(".fp-term[data-word=Morale]:visible").first.focus()
    return page.get_by_role("tooltip")


@both_hosts_slow
def test_the_rule_in_force_is_shown_everywhere(visit):
    reader = visit(phone=True)
    page = reader.open("wargame-morale", "#W26")
    page.evaluate(SET_D12)
    page.reload()
    box = page.locator("#W26")
    expect(box).to_contain_text("House rule Roll one D12")
    expect(box).to_be_in_viewport(ratio=0.9)
    expect(box).to_have_css("outline-style", "solid")
    expect(box.get_by_text("Roll two D6")).to_be_hidden()
    box.get_by_text("The original rule").click()
    expect(box.get_by_text("Roll two D6")).to_be_visible()
    expect(note_on_morale(page)).to_contain_text("lower on a D12")
    expect(look_up(page, "W26")).to_contain_text("House rule: Roll one D12")

    page = reader.open("glossary", "#wargame-morale")
    expect(page.locator("#wargame-morale")).to_contain_text("lower on a D12")
    expect(page.locator("#wargame-morale")).to_be_in_viewport()


def test_with_no_kernel_the_books_words_are_not_passed_off_as_in_force(visit):
    with serve_one_reader() as site, Visitor(site.url, fetch(site.url)):
        page = visit(site.url).page
        page.add_init_script(SET_D12)
        page.goto(site.url + "wargame-morale.ipynb")
        expect(page.locator("#W26")).to_contain_class("fp-before-house")
        expect(page.locator("#W27")).not_to_contain_class("fp-before-house")
        expect(note_on_morale(page)).to_contain_text("Before your house rules: Morale")
        expect(look_up(page, "W26")).to_contain_text("Before your house rules: Roll two D6")
