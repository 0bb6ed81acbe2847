from playwright.sync_api import expect

from tests.driving import bar_button


def your_work(page):
    drawer = page.get_by_role("dialog", name="Your work")
    if not drawer.is_visible():
        bar_button(page, "Your work").click()
    return drawer


def bring_back(page, name):
    drawer = your_work(page)
    drawer.get_by_role("button", name=f"Bring back: {name}").last.click()
    expect(drawer).to_contain_text(f"Brought back: {name}")
    drawer.get_by_role("button", name="Done").click()
