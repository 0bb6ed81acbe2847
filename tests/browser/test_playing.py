"""What is particular to the export that plays: its start, and its changes of chapter."""

import os
import subprocess
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from flashpoint_widgets.runtime.contents import chapters
from tests.driving import (
    FLASHPOINT,
    control,
    export_only,
    file_host,
    settled,
    wait_until,
    wait_until_live,
)

pytestmark = export_only

SET_D12 = """localStorage.setItem("flashpoint.house", '{"wargame.morale_dice": "d12"}')"""
WOUNDS = ".fp-live .fp-wounds.fp-full"


def hold_python(reader):
    """Gives a function that waits for the first of its downloads, which is held."""
    held = []
    reader.context.route("**/python/manifest.json?*", lambda route: held.append(route))
    # Playwright hears of a request only while it is being asked something.
    return lambda: wait_until(lambda: reader.page.title() and held)[0]


def turn_to(page, chapter):
    page.locator(f'nav [data-chapter="{chapter}"]').click()
    return arrived(page, chapter)


def arrived(page, chapter):
    expect(page.locator("body")).to_have_attribute("data-chapter", chapter)
    return wait_until_live(page)


def experiment(page):
    return page.locator(".fp-experiment:has([type=range])").first


def test_the_opening_views_show_at_once_and_an_early_touch_is_applied(visit):
    reader = visit()
    page, download = reader.page, hold_python(reader)
    page.goto(reader.address("wargame-odds"))
    widget = page.locator(WOUNDS)
    opening = widget.locator(".fp-summary").inner_text()
    expect(page.get_by_role("progressbar")).to_be_visible()
    accuracy = control(widget, "attacker.accuracy").locator("input")
    accuracy.fill("1")
    widget.get_by_role("button", name="Roll it").click()
    expect(page.get_by_text("Your move is kept")).to_be_visible()
    expect(accuracy).to_have_value("1")

    download().continue_()
    wait_until_live(page)
    expect(widget.locator(".fp-summary")).not_to_have_text(opening)
    expect(accuracy).to_have_value("1")
    expect(widget.locator(".fp-verdict")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_chapters_change_with_one_python_and_back_finds_all_as_it_was(visit):
    reader = visit()
    workers = []
    reader.page.on("worker", lambda worker: workers.append(worker))
    reader.page.add_init_script(SET_D12)
    page = reader.open("wargame-shooting")
    started, title = len(workers), page.title()
    tried = experiment(page)
    opening = tried.locator(".fp-figure").inner_text()
    tried.get_by_role("slider").first.press("End")
    moved = settled(tried).locator(".fp-figure").inner_text()
    assert moved != opening
    top = tried.bounding_box()["y"]

    turn_to(page, "wargame-morale")
    assert (page.url, page.evaluate("scrollY")) == (reader.address("wargame-morale"), 0)
    assert page.title().startswith(chapters()["wargame-morale"].title)
    expect(page.locator("h1")).to_be_focused()
    expect(page.locator("nav [aria-current]")).to_have_attribute("data-chapter", "wargame-morale")
    expect(page.locator("#W26")).to_contain_text("House rule Roll one D12")
    printed = "".join(sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf())).pages)
    assert ("D12" in printed, "Copy link" in printed) == (True, False)

    page.go_back()
    assert arrived(page, "wargame-shooting").title() == title
    expect(tried.locator(".fp-figure")).to_have_text(moved, use_inner_text=True)
    assert tried.bounding_box()["y"] == pytest.approx(top, abs=3)

    tried.get_by_role("button", name="Copy link").click()
    link = tried.locator(".fp-copied input").input_value()
    tried.get_by_role("button", name="Reset").click()
    expect(tried.locator(".fp-figure")).to_have_text(opening, use_inner_text=True)
    page.goto(link)
    expect(tried.locator(".fp-figure")).to_have_text(moved, use_inner_text=True)

    # In haste, the last choice counts.
    page.evaluate("""() => ["glossary", "credits", "challenge-odds"].forEach(
        (name) => document.querySelector(`nav [data-chapter="${name}"]`).click())""")
    assert arrived(page, "challenge-odds").url == reader.address("challenge-odds")
    page.get_by_role("link", name="Workbench needs a server").click()
    expect(arrived(page, "designers").locator("#The-workbench")).to_be_in_viewport()
    assert len(workers) == started


def test_a_lull_readies_the_next_chapter_and_fetches_nothing(visit):
    reader, fetched = visit(), []
    reader.context.on("request", lambda request: fetched.append(request.url))
    reader.page.add_init_script("""
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (request) {
            window.asked = request.join(" ");
            post.call(this, request);
        };
    """)
    page = reader.open("challenge-odds")
    page.wait_for_function("asked === 'rehearse challenge-lookup'")
    assert not any("numpy" in url for url in fetched)

    widget = page.locator(".fp-live .fp-matrix").first
    before = widget.locator(".fp-summary").inner_text()
    control(widget, "rounds").locator("input").fill("5")
    expect(widget.locator(".fp-summary")).not_to_have_text(before)
    assert any("numpy" in url for url in fetched)


def test_a_return_visit_starts_from_the_kept_memory(visit):
    reader = visit()
    page = reader.open("credits")
    kept = """async () => {
        const name = (await caches.keys()).find((each) => each.startsWith("flashpoint-python"));
        const cache = name && await caches.open(name);
        const [key] = await cache?.keys() ?? [];
        if (!key) return null;
        const answer = await cache.match(key);
        const marked = answer.headers.has("marked");
        await cache.put(key, new Response(await answer.blob(), {headers: {marked: "yes"}}));
        return {marked};
    }"""
    assert wait_until(lambda: page.evaluate(kept)) == {"marked": False}
    # A start from nothing would keep its memory again, with no mark.
    tried = experiment(reader.open("wargame-shooting"))
    opening = tried.locator(".fp-figure").inner_text()
    tried.get_by_role("slider").first.press("End")
    assert settled(tried).locator(".fp-figure").inner_text() != opening
    assert page.evaluate(kept) == {"marked": True}


@pytest.mark.slow
def test_every_control_of_every_experiment_answers(visit):
    page = visit().open("index")
    count = 0
    for name in chapters():
        for tried in turn_to(page, name).locator(".fp-experiment").all():
            opening, seen = tried.locator(".fp-figure").inner_html(), set()
            for each in tried.locator(".fp-body > .fp-controls :is(input, select, button)").all():
                for key in (
                    ("End", "Home") if each.get_attribute("type") in ("range", None) else " "
                ):
                    each.press(key)
                    seen.add(settled(tried).locator(".fp-figure").inner_html())
                    assert tried.locator(".fp-figure").text_content(), (name, key)
            assert seen - {opening}, (name, tried.get_attribute("aria-label"))
            count += 1
        assert page.locator(".fp-error:not(:empty)").all_inner_texts() == [], name
    stored = "".join(chapter.path.read_text(encoding="utf-8") for chapter in chapters().values())
    assert count == stored.count("<Experiment>")


def test_with_no_webassembly_it_is_a_book_to_read_and_says_why(visit):
    reader = visit()
    page = reader.page
    page.add_init_script("delete window.WebAssembly")
    page.goto(reader.address("wargame-sight"))
    expect(page.locator(".fp-copy")).to_contain_text("this browser cannot play them")
    expect(page.locator(".fp-frozen .fp-board").first).to_be_visible()
    expect(page.locator("main :enabled, progress")).to_have_count(0)
    page.locator("[rel=next]").click()
    expect(page).not_to_have_url(reader.address("wargame-sight"))
    expect(page.locator(".fp-copy")).to_be_visible()


def test_a_failed_download_is_announced_and_a_touch_outlasts_it(visit):
    reader = visit()
    page, download = reader.page, hold_python(reader)
    page.goto(reader.address("wargame-odds"))
    accuracy = control(page.locator(WOUNDS), "attacker.accuracy").locator("input")
    accuracy.fill("1")
    download().abort()
    expect(page.locator(".fp-lost")).to_contain_text("Check your connection")
    expect(page.locator(".fp-frozen .fp-wounds .fp-results").first).to_be_visible()

    reader.context.unroute_all()
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    wait_until_live(page)
    expect(accuracy).to_have_value("1")
    reader.problems[:] = [p for p in reader.problems if "manifest.json" not in p]


@pytest.mark.slow
def test_with_no_runtime_export_writes_the_book_to_read_and_says_why(visit, tmp_path):
    bare = {**os.environ, "FLASHPOINT_CACHE": str(tmp_path / "cache"), "PATH": ""}
    command = [*FLASHPOINT, "export", tmp_path / "book"]
    done = subprocess.run(command, env=bare, capture_output=True, text=True, check=True)
    assert "do not play: " in done.stderr
    with file_host(tmp_path / "book") as server:
        page = visit(server.url).page
        page.goto(server.url)
        expect(page.locator(".fp-copy")).to_contain_text("published without")
        expect(page.locator(".fp-frozen .fp-results").first).to_be_visible()
        page.wait_for_load_state("networkidle")
