import re
import time

from playwright.sync_api import expect

from flashpoint_widgets.hosts.voila.joined_scripts import SCRIPTS_FILE
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.ui import bundle
from tests.driving import (
    FLASHPOINT,
    Server,
    serve_one_reader,
    settled,
    wait_until,
    wait_until_live,
)
from tests.visitor import Visitor


def brightness(page):
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return sum(map(int, colour[4:-1].split(","))) / 3


def test_the_front_page_leads_through_the_book(visit):
    reader = visit()
    reader.page.goto(reader.url)
    page = wait_until_live(reader.page)
    assert page.url == reader.url
    expect(page.locator("nav a[data-chapter]")).to_have_count(len(chapters()))
    assert "import" not in page.inner_text("main").split()
    assert brightness(page) > 200
    page.emulate_media(color_scheme="dark")
    assert brightness(page) < 50
    page.locator("a[rel=next]").click()
    expect(page.locator("nav [aria-current]")).to_have_text("Setting the scene")
    expect(page.locator("a[rel=prev]")).to_have_attribute("href", "index.ipynb")


def test_voilas_chunks_come_in_one_file_fetched_once(visit):
    page = visit().open("wargame-odds")
    asked = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert sum(SCRIPTS_FILE in address for address in asked) == 1
    # Any that is named here belongs in hosts/voila/joined_scripts.py.
    assert [address for address in asked if re.search(r"/\d+\.\w+\.js", address)] == []


def test_on_a_phone_the_contents_open_and_an_anchor_stays_in_view(visit):
    page = visit(phone=True).open("wargame-shooting", "#W15")
    expect(page.locator("#W15")).to_be_in_viewport(ratio=0.5)
    expect(page.locator("nav")).to_be_hidden()
    page.get_by_role("button", name="Contents").tap()
    page.locator("nav").get_by_text("Morale").tap()
    expect(page.locator("h1")).to_have_text("Morale")


def test_leaving_a_page_ends_its_kernel(visit, site):
    page = visit().open("credits")
    kernel = site.kernel_of(page.content())
    page.goto("about:blank")
    # Sooner than an abandoned kernel is reaped.
    assert wait_until(lambda: not kernel.is_running(), seconds=20)


def test_a_lost_kernel_is_announced_and_the_work_comes_back(visit, site):
    reader = visit(phone=True)
    page = reader.open("wargame-shooting")
    widget, experiment = page.locator(".fp-wounds").first, page.locator(".fp-experiment").first
    opening = widget.inner_text(), experiment.inner_text()
    widget.locator("input[type=range]").first.press("End")
    experiment.get_by_role("slider").press("ArrowRight")
    expect(experiment).to_contain_text("(4 or lower)")
    worked = settled(widget).inner_text(), experiment.inner_text()
    assert worked[0] != opening[0]

    def work_is_back():
        wait_until_live(page)
        return wait_until(lambda: (widget.inner_text(), experiment.inner_text()) == worked)

    site.kernel_of(page.content()).kill()
    with page.expect_navigation():
        page.get_by_role("button", name="Reconnect").tap()
    assert work_is_back()
    assert reader.problems == []

    # A screen lock: the page stands still while the server ends its kernel.
    device = page.context.new_cdp_session(page)
    html = page.content()
    kernel = site.kernel_of(html)
    device.send("Debugger.enable")
    device.send("Debugger.pause")
    with Visitor(site.url, html) as same_reader:
        same_reader.leave()
    wait_until(lambda: not kernel.is_running())
    time.sleep(5)  # The length of the lock.
    with page.expect_navigation(timeout=60_000):
        device.send("Debugger.disable")
    assert work_is_back()
    reader.problems[:] = [p for p in reader.problems if not re.search("api/(kernels|shutdown)", p)]


LATE_START = """{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        this.line ??= new Promise((resolve) => setTimeout(resolve, 5000));
        this.line = this.line.then(() => send.call(this, data));
    };
    const address = URL.createObjectURL;
    let stalled = false;
    URL.createObjectURL = (module) => {
        // The phone is busy for a while, just as the first widget's module is asked for.
        const end = performance.now() + (stalled ? 0 : 2500);
        stalled = true;
        setTimeout(() => { while (performance.now() < end); });
        return address(module);
    };
}"""


def test_a_slow_phone_on_a_slow_line_still_gets_every_widget(visit):
    reader = visit(phone=True)
    reader.context.add_init_script(LATE_START)
    widget = reader.open("index").locator(".fp-wounds")
    widget.get_by_role("slider").first.press("Home")
    expect(settled(widget).get_by_role("row", name="Hits 0")).to_be_visible()


def test_past_the_limit_with_no_cache_a_visitor_gets_the_text_and_a_note(visit):
    with serve_one_reader("--host", "127.0.0.2", "--base-url", "rules") as site:
        assert re.fullmatch(r"http://127\.0\.0\.2:\d+/rules/", site.url)
        first, second = visit(site.url), visit(site.url)
        first.open("credits")
        second.page.goto(site.url + "wargame-shooting.ipynb")
        expect(second.page.get_by_role("alert")).to_contain_text("The live parts are busy")
        assert "run `flashpoint export DIR` once" in site.log
        expect(second.page.locator("#W14")).to_be_visible()
        expect(second.page.locator(".fp-still table:visible").first).to_be_visible()
        first.page.goto("about:blank")
        second.page.get_by_role("button", name="Try again").click()
        expect(wait_until_live(second.page).locator(".fp-wounds").first).to_be_visible()
        second.page.goto("about:blank")


def test_bundled_modules_keep_their_own_names(browser, tmp_path):
    (tmp_path / "a.js").write_text('const own = "a";\nexport const a = () => own;')
    (tmp_path / "b.js").write_text('const own = "b";\nexport function a() { return own; }')
    (tmp_path / "main.js").write_text(
        'import { a } from "./a.js";\nimport {\n  a as b,\n} from "./b.js";\nconst own = "c";'
    )
    with browser.new_context() as context:
        script = bundle.script(tmp_path / "main.js")
        assert context.new_page().evaluate(f"() => {{{script}; return a() + b() + own}}") == "abc"


def test_the_widgets_work_in_jupyterlab(visit, tmp_path, own_home):
    command = [*FLASHPOINT, "lab", "--port", "0", "--no-browser", "--folder", str(tmp_path)]
    with Server(command, env={**own_home, "JUPYTER_TOKEN": "test"}) as lab:
        root = lab.url.partition("lab")[0]
        reader = visit(root)
        page = reader.page
        page.goto(f"{root}lab/tree/index.ipynb?token=test")
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle", timeout=90_000)
        page.locator(".jp-Notebook .jp-CodeCell .cm-content").first.fill(
            "from flashpoint_widgets import *\n"
            "display(Page(), Matrix(), Ability(), Wounds(), SightSandbox())"
        )
        page.keyboard.press("Control+Enter")
        for name in ("matrix", "ability", "wounds", "sight"):
            widget = page.locator(f".fp-{name}.fp-full").first
            expect(widget).to_be_visible(timeout=60_000)
            before = widget.inner_text()
            widget.locator("input[type=range]").first.press("End")
            assert wait_until(lambda w=widget, b=before: settled(w).inner_text() != b)
        page.goto("about:blank")
