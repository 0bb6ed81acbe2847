import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from flashpoint_widgets.shared import bundle
from flashpoint_widgets.shared.contents import chapters
from tests.driving import FLASHPOINT, Server, serve, settled, wait_until, wait_until_live


def brightness(page):
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return sum(map(int, colour[4:-1].split(","))) / 3


def test_the_front_page_leads_through_the_book(visit):
    reader = visit()
    reader.page.goto(reader.url)
    page = wait_until_live(reader.page)
    assert page.url == reader.url
    expect(page.locator("nav a")).to_have_count(len(chapters()))
    assert "import" not in page.inner_text("main").split()
    assert brightness(page) > 200
    page.emulate_media(color_scheme="dark")
    assert brightness(page) < 50
    page.locator("a[rel=next]").click()
    expect(page.locator("nav [aria-current]")).to_have_text("Setting the scene")
    expect(page.locator("a[rel=prev]")).to_have_attribute("href", "index.ipynb")


def test_on_a_phone_the_contents_open_and_an_anchor_stays_in_view(visit):
    page = visit(phone=True).open("wargame-shooting", "#W15")
    expect(page.locator("#W15")).to_be_in_viewport(ratio=0.5)
    expect(page.locator("nav")).to_be_hidden()
    page.get_by_role("button", name="Contents").tap()
    page.locator("nav").get_by_text("Morale").tap()
    expect(page.locator("h1")).to_have_text("Morale")


def test_leaving_a_page_ends_its_kernel(visit):
    with serve() as site:
        page = visit(site.url).open("credits")
        [kernel] = site.kernels()
        page.goto("about:blank")
        # Sooner than an abandoned kernel is reaped.
        assert wait_until(lambda: not kernel.is_running(), seconds=20)


def test_a_lost_kernel_is_announced_and_a_reload_keeps_the_work(visit):
    with serve() as site:
        reader = visit(site.url)
        page = reader.open("wargame-shooting")
        widget = page.locator(".fp-wounds").first
        opening = widget.locator(".fp-summary").inner_text()
        widget.locator("input[type=range]").first.press("End")
        expect(settled(widget).locator(".fp-summary")).not_to_have_text(opening)
        worked = widget.locator(".fp-summary").inner_text()
        for kernel in site.kernels():
            kernel.kill()
        with page.expect_navigation():
            page.get_by_role("button", name="Reconnect").click()
        wait_until_live(page)
        expect(widget.locator(".fp-summary")).to_have_text(worked)
        page.goto("about:blank")


@pytest.mark.parametrize(
    "path",
    [
        "nothing.ipynb",
        "voila/tree",
        "voila/files/contents.toml",
        "voila/api/contents",
        "api/kernels",
    ],
)
def test_only_the_book_is_served(site, path):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.urlopen(site.url + path)
    with refusal.value as response:
        assert response.code == 404
        assert b"site-packages" not in response.read()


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
