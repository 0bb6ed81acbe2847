"""Getting into a room, as a person does."""

from playwright.sync_api import expect


def invite(page):
    """Press the button in a chapter, and give the link that the room then shows."""
    page.get_by_role("button", name="Invite players").click()
    page.wait_for_url("**/room/*")
    return page.get_by_label("The room's link").input_value()


def sit(page, seat, name, link=None):
    """A guest comes by the link, and is then shown the game. The host asks for it."""
    if link:
        page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.locator(f'[data-seat="{seat}"]').get_by_role("button", name="Sit here").press("Enter")
    if not link:
        page.get_by_role("button", name="Play", exact=True).press("Enter")
    expect(page.locator("#game .fp-widget")).to_be_visible()
