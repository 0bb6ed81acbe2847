"""Reading the exported book in a real browser, against the same on our Voila site."""

from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from flashpoint_widgets.publish.chromium import launch
from flashpoint_widgets.runtime.contents import chapters
from tests.browser.test_battle_table import play_until, press
from tests.driving import Reader, centre, control, serve, wait_until_live

from . import servers
from .pages import CHAPTER, PATIENCE, VISITS
from .rows import Row

DELAY = 0.1
TEN_CHAPTERS = [
    *("challenge-exchange", "challenge-odds", "challenge-play", "mishaps-attempts", "mishaps-play"),
    *("wargame-shooting", "wargame-sight", "wargame-morale", "wargame-odds", "designers"),
]


def _reader(browser, server, suffix) -> Reader:
    reader = Reader(browser, server.url, suffix=suffix, service_workers="allow")
    reader.context.add_init_script(path=Path(__file__).with_name("probes.js"))
    reader.page.set_default_timeout(PATIENCE)
    return reader


def _visit(browser, server, suffix) -> tuple[float, float]:
    """With a new profile: the first text of one chapter, and the first answer in the next."""
    reader, names = _reader(browser, server, suffix), list(chapters())
    page = reader.open(names[names.index(CHAPTER) - 1])
    text = page.evaluate("firsts.text")
    servers.rest()
    start = page.evaluate("""() => {
        setTimeout(() => document.querySelector("[rel=next]").click());
        return performance.timeOrigin + performance.now();
    }""")
    if suffix == ".ipynb":
        page.wait_for_url(reader.address(CHAPTER), wait_until="commit")
    answer = page.evaluate("(chapter) => firstAnswer(chapter)", CHAPTER)
    reader.close()
    return text, answer - start


def _visits(browser, server, suffix) -> list[float]:
    visits = [_visit(browser, server, suffix) for _ in range(VISITS)]
    return [median(times) for times in zip(*visits, strict=True)]


def _slider(browser, server, suffix=".ipynb") -> float:
    reader = _reader(browser, server, suffix)
    reader.page.goto(reader.address(CHAPTER))
    widget = reader.page.locator(".fp-wounds.fp-full")
    slider = control(widget, "attacker.accuracy").locator("input")
    centre(slider)
    reader.page.evaluate("(chapter) => firstAnswer(chapter)", CHAPTER)
    servers.rest()
    times = slider.evaluate("(slider) => timeSlider(slider, 100)")["times"]
    reader.close()
    return median(times)


def _lap(page) -> None:
    for name in [*TEN_CHAPTERS, "wargame-table"]:
        page.locator(f'nav [data-chapter="{name}"]').click()
        page.locator(f'body[data-chapter="{name}"]').wait_for()
        wait_until_live(page).evaluate("""() => {
            for (const slider of document.querySelectorAll(".fp-live [type=range]")) {
                slider.value = slider.value === slider.min ? slider.max : slider.min;
                slider.dispatchEvent(new Event("input", {bubbles: true}));
            }
        }""")
        wait_until_live(page)
    table = page.locator(".fp-live .fp-battle")
    press(table, "Start the battle")
    play_until(table, "over")
    press(table, "All battles")


def _memory(playwright, server) -> list[float]:
    """After each of three laps. The tab's process holds its worker too."""
    browser = launch(playwright)
    page, sizes = _reader(browser, server, ".html").open("index"), []
    for _ in range(3):
        _lap(page)
        servers.rest()
        found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        tabs = [psutil.Process(each["id"]) for each in found if each["type"] == "renderer"]
        sizes.append(max(tab.memory_full_info().uss for tab in tabs) / 1e6)
    browser.close()
    return sizes


def rows():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with servers.stock() as server:
            stock_slider = _slider(browser, server)
        with serve() as server, servers.delayed(server, DELAY) as far:
            voila_slider = _slider(browser, far)
            voila_text, voila_next = _visits(browser, server, ".ipynb")
        with servers.exported() as server, servers.delayed(server, DELAY) as far:
            text, next_ = _visits(browser, server, ".html")
            slider, far_slider = (_slider(browser, each, ".html") for each in (server, far))
            yield Row("first readable text", "ms", text, voila_text, 1)
            yield Row("next chapter, until a widget answers", "ms", next_, voila_next, 5)
            yield Row("a slider move, with 100 ms of delay", "ms", far_slider, voila_slider, 6)
            yield Row(
                "a slider move on loopback (stock Voila)", "ms", slider, stock_slider, 1.5, 16
            )
            browser.close()
            first, second, third = _memory(playwright, server)
    yield Row("a tab's memory after ten chapters and a battle", "MB", first, limit=350)
    yield Row("after the same again", "MB", second, limit=350)
    yield Row("and again, against the time before", "MB", third, second, limit=350)
