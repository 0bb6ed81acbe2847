"""Reading the exported book in a real browser, against the same on our Voila site."""

from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_widgets.hosts.browser.book import playing_book
from flashpoint_widgets.publish.chromium import launch
from flashpoint_widgets.publish.pages import Site
from flashpoint_widgets.runtime.contents import chapters
from tests.browser.test_battle_table import play_until, press
from tests.driving import Reader, centre, control, serve, wait_until_live
from tests.visitor import fetch

from . import servers
from .pages import CHAPTER, PATIENCE, VISITS
from .rows import Row
from .stock_pyodide import with_stock_python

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


def _arrive(reader) -> tuple[float, float]:
    """In a new tab: the time to the first text, and to the first answer."""
    page = reader.page = reader.context.new_page()
    page.goto(reader.address(CHAPTER), wait_until="commit", timeout=PATIENCE)
    answer = page.evaluate("(chapter) => firstAnswer(chapter)", CHAPTER)
    return page.evaluate("(answer) => [firsts.text, answer - performance.timeOrigin]", answer)


def _first_visit(reader, server) -> dict[str, float]:
    servers.rest()
    text, first = _arrive(reader)
    start = reader.page.evaluate("performance.timeOrigin")
    sent = [size for at, size in getattr(server, "sent", ()) if start <= at <= start + first]
    return {"text": text, "first": first, "bytes": sum(sent) / 1e6}


def _later_visits(reader) -> dict[str, float]:
    """Come back in a new tab. Then turn to the chapter from the one before it."""
    if reader.suffix == ".html":
        reader.page.locator(".fp-offline").wait_for(timeout=PATIENCE)
    reader.page.goto("about:blank")
    servers.rest()
    _, again = _arrive(reader)
    names = list(chapters())
    page = reader.open(names[names.index(CHAPTER) - 1])
    servers.rest()
    start = page.evaluate("""() => {
        setTimeout(() => document.querySelector("[rel=next]").click());
        return performance.timeOrigin + performance.now();
    }""")
    if reader.suffix == ".ipynb":
        page.wait_for_url(reader.address(CHAPTER), wait_until="commit")
    answer = page.evaluate("(chapter) => firstAnswer(chapter)", CHAPTER)
    return {"return": again, "next": answer - start}


def _visits(browser, hosts) -> list[dict[str, float]]:
    """The medians for each host. They take turns, so that all meet the same load."""
    visits = [[] for _ in hosts]
    for _ in range(VISITS):
        for seen, (server, suffix, comes_back) in zip(visits, hosts, strict=True):
            reader = _reader(browser, server, suffix)
            seen.append(_first_visit(reader, server))
            seen[-1] |= _later_visits(reader) if comes_back else {}
            reader.close()
    return [{name: median(each[name] for each in seen) for name in seen[0]} for seen in visits]


def _slider(browser, server, suffix=".ipynb") -> float:
    reader = _reader(browser, server, suffix)
    reader.page.goto(reader.address(CHAPTER))
    widget = reader.page.locator(".fp-wounds.fp-full")
    slider = control(widget, "attacker.accuracy").locator("input")
    centre(slider)
    reader.page.evaluate("firstAnswer()")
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
    if table.locator(".fp-playing").count():  # It opens on the last lap's battle.
        press(table, "New battle")
    press(table, "Start the battle")
    play_until(table, "over")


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
    book = playing_book(BOOK_EDITION, Site())
    assert not book.missing, book.missing
    with (
        sync_playwright() as playwright,
        servers.gzip_host(book.files) as host,
        servers.gzip_host(with_stock_python(book.files)) as stock_host,
    ):
        browser = launch(playwright)
        with serve() as site:
            fetch(f"{site.url}{CHAPTER}.ipynb")  # The very first page also compiles the templates.
            hosts = [(host, ".html", True), (site, ".ipynb", True), (stock_host, ".html", False)]
            ours, voila, stock = _visits(browser, hosts)
            yield Row("first readable text (our Voila site)", "ms", ours["text"], voila["text"], 1)
            work = "bytes until a widget answers (stock Pyodide)"
            yield Row(work, "MB", ours["bytes"], stock["bytes"], limit=9)
            work = "first visit, until a widget answers (stock Pyodide)"
            yield Row(work, "ms", ours["first"], stock["first"], 3)
            yield Row("return visit (our Voila site)", "ms", ours["return"], voila["return"], 1.5)
            yield Row("next chapter (our Voila site)", "ms", ours["next"], voila["next"], 5)
            with servers.delayed(host, DELAY) as far, servers.delayed(site, DELAY) as far_site:
                times = _slider(browser, far, ".html"), _slider(browser, far_site)
            yield Row("a slider move with 100 ms of delay (our Voila site)", "ms", *times, 6)
        with servers.stock() as site:
            times = _slider(browser, host, ".html"), _slider(browser, site)
        yield Row("a slider move on loopback (stock Voila)", "ms", *times, 1.5, 16)
        browser.close()
        first, second, third = _memory(playwright, host)
    yield Row("a tab's memory after ten chapters and a battle", "MB", first, limit=350)
    yield Row("after the same again", "MB", second, limit=350)
    yield Row("and again (the time before)", "MB", third, second, limit=350)
