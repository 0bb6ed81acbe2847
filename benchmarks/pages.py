"""The site in a real browser, against the same chapters on stock Voila."""

from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from flashpoint_widgets import SightSandbox
from flashpoint_widgets.publish.chromium import launch
from tests.driving import Reader, centre, control, serve
from tests.visitor import Visitor, fetch

from . import servers
from .rows import Row

CHAPTER, VISITS, CROWD = "wargame-odds", 5, 25
PATIENCE = 120_000


def _reader(browser, server) -> Reader:
    reader = Reader(browser, server.url)
    reader.context.add_init_script(path=Path(__file__).with_name("probes.js"))
    reader.page.set_default_timeout(PATIENCE)
    return reader


def _first_visit(browser, server) -> dict[str, float]:
    """A new browser profile each time. Bytes are those on the wire, and all websocket payload."""
    servers.rest()
    reader, sizes = _reader(browser, server), []
    network = reader.context.new_cdp_session(reader.page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    reader.page.on("websocket", lambda s: s.on("framereceived", lambda f: sizes.append(len(f))))
    network.send("Network.enable")
    reader.page.goto(f"{server.url}{CHAPTER}.ipynb", wait_until="commit")
    reader.page.wait_for_function("window.firsts?.widget", polling=200)
    reader.page.wait_for_timeout(1000)
    firsts = reader.page.evaluate("firsts")
    reader.close()
    return {**firsts, "bytes": sum(sizes) / 1e6}


def _visits(browser, server) -> dict[str, float]:
    _first_visit(browser, server)  # A server's very first page also compiles its templates.
    visits = [_first_visit(browser, server) for _ in range(VISITS)]
    return {name: median(visit[name] for visit in visits) for name in visits[0]}


def _crowded_table() -> str:
    kinds = ["wall", "hedge", "grass", "low_wall", "ruin"]
    terrain = [
        {"kind": kinds[n % 5], "x": 7 + n % 6 * 3, "y": 2 + n // 6 * 3, "facing": 37 * n}
        | {"length": 1.5, "width": 0.6}
        for n in range(30)
    ]
    return SightSandbox(terrain=terrain)._session.link().fragment()


def _handling(browser, server) -> dict[str, float]:
    reader = _reader(browser, server)
    page = reader.page
    page.goto(f"{server.url}{CHAPTER}.ipynb")
    slider = control(page.locator(".fp-wounds.fp-full"), "attacker.accuracy").locator("input")
    centre(slider)
    servers.rest()
    slides = slider.evaluate("(slider) => timeSlider(slider)")
    taps = slider.evaluate("(slider) => timeSlider(slider, 100)")

    page.goto(f"{server.url}wargame-sight.ipynb#{_crowded_table()}")
    sandbox = page.locator(".fp-sight.fp-full")
    sandbox.locator('[data-piece="terrain-29"]').wait_for()
    servers.rest()
    page.keyboard.press("Shift")  # The page stops holding the linked widget in place.
    start = centre(sandbox.locator('[data-piece="model-0"]'))
    page.mouse.move(*start)
    page.mouse.down()
    drag = sandbox.locator(".fp-board").evaluate("(board, at) => timeDrag(board, at)", start)
    reader.close()
    return {
        "slider": median(slides["times"]),
        "trip": median(slides["trips"]),
        "tap": median(taps["times"]),
        "drag": median(drag["times"]),
        "backlog": drag["backlog"],
    }


def _crowd(server):
    servers.rest()
    idle, guests = servers.megabytes(server), []
    for _ in range(CROWD):
        guests.append(Visitor(server.url, fetch(f"{server.url}{CHAPTER}.ipynb")).__enter__())
    servers.rest()
    each = (servers.megabytes(server) - idle) / CROWD
    for guest in guests:
        guest.leave()
        guest.__exit__()
    yield Row("memory of the idle server, warm kernels included", "MB", idle, limit=600)
    yield Row(f"memory for each of {CROWD} readers", "MB", each, limit=120)


def site_rows():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with servers.stock() as server:
            stock = _visits(browser, server) | _handling(browser, server)
        with serve() as server:
            ours = _visits(browser, server) | _handling(browser, server)
            memory = list(_crowd(server))
    yield Row("slider to updated result", "ms", ours["slider"], stock["slider"], 3, 16)
    yield Row("of that, the trip to Python and back", "ms", ours["trip"], stock["trip"])
    yield Row("the same slider, with 100 ms between moves", "ms", ours["tap"], stock["tap"])
    yield Row("dragging a model among 30 pieces", "ms", ours["drag"], stock["drag"], 2)
    yield Row("last move of a flick to its result", "ms", ours["backlog"], stock["backlog"])
    yield Row("first readable text", "ms", ours["text"], stock["text"], 4)
    yield Row("first working widget", "ms", ours["widget"], stock["widget"], 1.5)
    yield Row("bytes on a first visit", "MB", ours["bytes"], stock["bytes"], 3)
    yield from memory


def binder_rows():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with servers.binder(tuned=False) as server:
            stock = _visits(browser, server)
        with servers.binder(tuned=True) as server:
            ours = _visits(browser, server)
            reader = _reader(browser, server)
            reader.open(CHAPTER)
            workbench = reader.context.new_page()
            workbench.goto(server.url.partition("voila/")[0] + "workbench/", timeout=PATIENCE)
            workbench.locator(".fp-editor").first.wait_for(timeout=PATIENCE)
            servers.rest()
            memory = servers.megabytes(server)
            reader.close()
    yield Row("Binder: first readable text", "ms", ours["text"], stock["text"], 2)
    yield Row("Binder: first working widget", "ms", ours["widget"], stock["widget"])
    yield Row("Binder: memory, with a chapter and the workbench open", "MB", memory, limit=450)
