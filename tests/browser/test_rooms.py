"""Several browsers in one room. tests/hosts/rooms has the rules of who may do and see what."""

import os
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from flashpoint_engine.edition import EXAMPLE
from flashpoint_engine.wargame.battle import Record
from tests.browser.rooms import invite, sit
from tests.browser.test_accessibility import AXE, faults
from tests.browser.test_battle_table import TAKE_A_STEP
from tests.driving import (
    change_rule,
    control,
    double_tap,
    export_only,
    free_port,
    serve,
    settled,
    wait_until,
    wait_until_live,
)


class Killable:
    """`flashpoint serve`, which comes back at the same address."""

    def __init__(self, stack, folder):
        self._stack, self._port = stack, str(free_port())
        self._env = {**os.environ, "FLASHPOINT_DATA": str(folder)}
        self._start()

    def _start(self):
        self._server = self._stack.enter_context(serve("--port", self._port, env=self._env))
        self.url = self._server.url

    def kill_and_restart(self, *readers):
        self._server.process.kill()
        notices = [reader.page.locator("#notices") for reader in readers]
        for notice in notices:
            expect(notice).to_contain_text("The connection is lost")
        self._start()
        for reader, notice in zip(readers, notices, strict=True):
            expect(notice).to_be_empty()
            reader.problems[:] = [p for p in reader.problems if "WebSocket connection" not in p]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ExitStack() as stack:
        yield Killable(stack, tmp_path_factory.mktemp("rooms"))


def game(page):
    return settled(page.locator("#game .fp-widget"))


def press(page, name):
    """With a key, since a script's taps come quickly enough to count as double ones."""
    page.get_by_role("button", name=name).press("Enter")


def messages_to(page):
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda m: heard.append(m)))
    return heard


def give_skill(page, name):
    press(page, "Add a skill")
    expect(page.get_by_label("Skill", exact=True)).to_be_focused()
    page.keyboard.type(f"{name}\n")
    game(page)


def roll_with(page, words):
    menu = control(game(page), "roller").locator("select")
    menu.select_option(label=menu.get_by_text(words).inner_text())
    game(page)


def roll(page, face):
    page.get_by_label("Or your real d6").fill(str(face))
    press(page, "Use this roll")


def test_three_phones_play_a_whole_challenge(visit, server):
    readers = [visit(server.url, phone=True) for _ in range(3)]
    gm, ann, bo = pages = [reader.page for reader in readers]
    change_rule(readers[0].open("challenge-play"), "challenge.check_die", 6)
    press(gm, "Set a scene")
    for label, text in (("Name of the scene", "The <b>gate</b>"), ("Rounds", "2")):
        gm.get_by_label(label, exact=True).fill(text)
    heard = [messages_to(page) for page in pages]
    link = invite(gm)
    assert re.fullmatch(rf"{server.url}room/\w{{24}}", link)
    expect(gm.locator("#lobby")).to_contain_text("Other devices cannot reach this address")
    expect(gm.locator(".fp-qr svg")).to_be_in_viewport()
    gm.get_by_label("Allow real dice").check()
    sit(gm, "gm", "Gwen")
    sit(ann, "1", "<i>Ann</i>", link)
    sit(bo, "2", "Bo", link)
    expect(bo.locator("h1")).to_have_text("The <b>gate</b>")
    give_skill(gm, "Watchfulness")
    give_skill(bo, "Lockpicking")
    for page in pages:
        press(page, "Begin")

    press(ann, "Trick them")
    roll_with(ann, "Bo's Lockpicking")
    press(ann, "Agree to Subvert")
    press(gm, "Go straight")
    roll_with(gm, "Watchfulness")
    press(gm, "Lock in Advance")
    expect(game(bo)).to_contain_text("Agreed by <i>Ann</i>. The GM has locked in.")
    server.kill_and_restart(*readers)
    ann.reload()
    expect(game(ann)).to_contain_text("Waiting for Bo to agree.")
    told = ["".join(messages) for messages in heard]
    assert ["Watchfulness" in text for text in told] == [True, False, False]
    assert ["Lockpicking" in text for text in told] == [False, True, True]

    press(bo, "Agree to Subvert")
    for page in pages:
        expect(page.locator(".fp-shown b")).to_have_text(["Subvert", "Advance"])
    expect(game(ann)).to_contain_text("Waiting for Bo and the GM to roll.")
    roll(bo, 4)
    roll(gm, 3)
    for page in pages:
        expect(page.locator(".fp-track-value b")).to_have_text(["10", "8"])
        press(page, "Next round")

    press(bo, "Go straight")
    press(gm, "Trick them")
    for page, words in ((bo, "Agree to"), (ann, "Agree to"), (gm, "Lock in")):
        press(page, words)
    double_tap(bo.get_by_role("button", name="Roll your die"), touch=True)
    expect(game(gm).locator(".fp-using .fp-die")).to_have_count(1)
    press(game(bo), "Undo the roll")
    press(gm, "Allow")
    roll(bo, 5)
    roll(gm, 2)
    for page in pages:
        press(page, "See how it ends")
        expect(page.locator(".fp-now")).to_contain_text("The party wins")
        expect(page.locator(".fp-track-value b")).to_have_text(["10", "5"])
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    ann.locator("#game details").evaluate_all("(all) => all.forEach((d) => { d.open = true })")
    ann.locator("#game .fp-steps a").first.click()
    expect(ann.locator(".fp-rule-card .fp-rule")).to_be_visible()
    press(gm, "Seats 3/5")
    press(gm, "Close the room")
    press(gm, "Yes, close the room")
    expect(bo.get_by_role("alert")).to_contain_text("This room has been closed.")


def stage(page):
    return game(page).locator(".fp-panel").get_attribute("data-stage")


def play_until(pages, turn, wanted):
    """Gives the page that has come to that stage of that turn."""

    def step():
        for page in pages:
            while (now := stage(page)) != "waiting":
                if now == wanted and f"Turn {turn} " in page.locator(".fp-score").inner_text():
                    return page
                game(page).evaluate(TAKE_A_STEP, ["waiting"])
        return None

    return wait_until(step, 180)


def download(page):
    with page.expect_download() as saved:
        press(page, "Download this battle")
    return Record.from_json(saved.value.path().read_bytes())


def test_two_browsers_play_turns_of_a_battle(visit, server):
    readers = [visit(server.url), visit(server.url, phone=True, dark=True)]
    host, guest = pages = [readers[0].open("wargame-table"), readers[1].page]
    menu = control(host.locator(".fp-live .fp-battle"), "scenario").locator("select")
    menu.select_option(label="The well at Harrow Farm (2 sides)")
    link = invite(host)
    sit(host, "Phoenar", "Gwen")
    sit(guest, "Lomarda", "Ann", link)

    # No die has yet decided where a unit stands, so this move is always legal.
    mover = play_until(pages, 1, "movement")
    (other,) = (page for page in pages if page is not mover)
    other.goto(f"{server.url}room/")
    unit = mover.locator(".fp-chips [aria-pressed=true]").inner_text()
    mover.locator(".fp-board").press("ArrowLeft")
    press(game(mover), re.compile(r"^Move \d"))
    game(mover)
    other.get_by_role("link", name="Gwen and Ann").click()
    expect(other.locator(".fp-now")).to_have_text("What happened")
    expect(other.locator(".fp-panel")).to_contain_text(f"{unit} moved")

    mover = play_until(pages, 1, "attack")
    (other,) = (page for page in pages if page is not mover)
    expect(mover).to_have_title(re.compile("Your move"))
    expect(other.locator(".fp-now")).to_contain_text("Waiting for")
    before = download(other)
    server.kill_and_restart(*readers)
    assert download(mover) == before

    play_until(pages, 2, "attack")
    after = download(host)
    assert after.entries[: len(before.entries)] == before.entries
    assert after == download(guest)


def test_the_gm_calls_a_prepared_task_and_a_player_pays(visit, server):
    gm, ann = visit(server.url).open("mishaps-play"), visit(server.url, phone=True).page
    gm.get_by_role("radio", name="Party").check()
    gm.get_by_text("Prepared tasks").click()
    press(gm, "Heroic 16")
    gm.get_by_label("Name of the task").fill("Swim the moat")
    press(gm, "Keep this task")
    link = invite(gm)
    assert not AXE.exists() or faults(gm) == []
    sit(gm, "gm", "Gwen")
    sit(ann, "1", "Ann", link)
    gm.get_by_text("Prepared tasks (1)").click()
    press(gm, re.compile("^Swim the moat"))
    press(gm, "Call for this task")
    expect(game(ann)).to_contain_text("Swim the moat")
    double_tap(ann.get_by_role("button", name="Pay 1 Grit"), touch=True)
    expect(gm.locator(".fp-prospect").first).to_contain_text("Passes for 1 Grit")
    expect(ann.locator(".fp-own")).to_contain_text("5 Grit")
    assert not AXE.exists() or faults(ann) == []


def refusal(page):
    press(page, "The last light")
    press(page, "Invite players")
    return page.locator(".fp-invite [role=status]")


@pytest.mark.slow
@export_only
def test_a_static_copy_says_why_and_leads_to_the_live_book(visit, server):
    reader = visit()
    page = reader.open("challenge-play")
    expect(refusal(page)).to_contain_text("This copy of the book has no server")
    # As `export --live-url` writes it.
    meta = f'<meta name="fp-live" content="{server.url}">'
    page.evaluate("(meta) => document.head.insertAdjacentHTML('beforeend', meta)", meta)
    press(page, "Invite players")
    link = page.get_by_role("link", name="Take this game to the live book").get_attribute("href")
    live = visit(server.url).page
    live.goto(link)
    live.wait_for_url("**/challenge-play.ipynb*")
    invite(wait_until_live(live))
    expect(live.locator("h1")).to_have_text("The last light")


@pytest.mark.slow
def test_binder_says_why(visit, binder):
    page = visit(binder.url).open("challenge-play", "?token=secret")
    expect(refusal(page)).to_contain_text("a Jupyter server that is yours alone")


@pytest.mark.slow
def test_a_room_has_the_published_edition(visit):
    with serve("--rules", EXAMPLE) as site:
        host = visit(site.url).open("wargame-table")
        invite(host)
        expect(host.locator("#lobby")).to_contain_text("It is played under Ash and Iron")
        expect(host.locator("h1")).to_have_text("The salt pan")
        card = host.request.get(f"{host.url}/rule/W27").json()
        assert "Nerves fray fast" in card["html"]
        host.goto("about:blank")
