"""Running the real site, and visiting it as a reader."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from flashpoint_engine.games import GAMES

FLASHPOINT = [sys.executable, "-m", "flashpoint_widgets"]
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
IS_LIVE = """() => document.querySelector(".fp-page") &&
    [...document.querySelectorAll(".fp-cell")].every((c) => c.querySelector(".fp-live .fp"))
    && !document.querySelector("[aria-busy=true], .fp-starting")"""


def _on_hosts(*hosts):
    return pytest.mark.parametrize("host", hosts, indirect=True)


# For a test that uses `visit`. One without a mark runs on Voila.
both_hosts = _on_hosts("voila", "export")
both_hosts_slow = _on_hosts("voila", pytest.param("export", marks=pytest.mark.slow))
export_only = _on_hosts("export")

expect.set_options(timeout=30_000)
# A shell's background job ignores Ctrl-C, and would pass that on to every command that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.1)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """A command that prints the address that it serves."""

    def __init__(self, command, **options):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **options)

    def __enter__(self):
        def address():
            assert self.process.poll() is None, self.log
            return re.search(r"http://127\.[\d.]+:\d+/\S*", self.log)

        try:
            self.url = wait_until(address, 120)[0]
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGTERM)
        self.process.wait(60)
        self._folder.cleanup()

    @property
    def port(self):
        return urlsplit(self.url).port

    @property
    def log(self):
        return self._log.read_text()

    def kernels(self):
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            try:
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
            except psutil.Error:
                continue
        return found

    def kernel_of(self, html):
        """The process behind a page."""
        kernel_id = re.search(r'"kernelId": "([\w-]+)"', html)[1]
        return next(k for k in self.kernels() if kernel_id in " ".join(k.cmdline()))


def serve(*arguments, **options):
    return Server([*FLASHPOINT, "serve", "--port", "0", "--no-browser", *arguments], **options)


@contextmanager
def serve_one_reader(*arguments):
    """With no Python for the browser in its cache, so that a second visitor gets only the text."""
    with tempfile.TemporaryDirectory() as cache:
        env = {**os.environ, "FLASHPOINT_CACHE": cache}
        with serve("--max-readers", "1", *arguments, env=env) as site:
            yield site


@contextmanager
def file_host(folder, port=0):
    """A plain web server, with no compression or special headers. The folder is not its root."""
    command = [sys.executable, "-um", "http.server", str(port), "--bind", "127.0.0.1"]
    with Server(command, cwd=folder.parent) as server:
        server.url = f"{server.url.rstrip(')')}{quote(folder.name)}/"
        yield server


class Reader:
    """One person's browser. `problems` collects console errors and requests to other hosts."""

    def __init__(self, browser, url, *, suffix=".ipynb", phone=False, dark=False, **options):
        self.url, self.suffix = url, suffix
        self.problems = []
        # Or each reader of an export would download all of it.
        options.setdefault("service_workers", "block")
        self.context = browser.new_context(
            **(PHONE if phone else DESKTOP), color_scheme="dark" if dark else "light", **options
        )
        self.context.on("request", self._requested)
        self.context.on("console", self._logged)
        self.context.on("weberror", lambda error: self.problems.append(str(error.error)))
        self.page = self.context.new_page()

    def _requested(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.netloc != urlsplit(self.url).netloc:
            self.problems.append(f"outside request: {request.url}")

    def _logged(self, message):
        if message.type == "error":
            self.problems.append(f"{message.text} ({message.location['url']})")

    def address(self, chapter):
        return self.url + chapter + self.suffix

    def open(self, chapter, fragment=""):
        self.page.goto(self.address(chapter) + fragment, timeout=90_000)
        return wait_until_live(self.page)

    def reload(self):
        self.page.reload(timeout=90_000)
        return wait_until_live(self.page)

    def close(self):
        for page in self.context.pages:
            page.goto("about:blank")  # Leaving ends the kernel at once.
        self.context.close()


def wait_until_live(page):
    page.wait_for_function(IS_LIVE, timeout=90_000)
    return page


def settled(widget):
    """Wait until Python has answered all that a widget sent."""
    expect(widget).to_have_attribute("aria-busy", "false")
    return widget


def control(widget, path):
    return widget.locator(f'[data-path="{path}"]')


def centre(locator):
    locator.evaluate("(element) => element.scrollIntoView({block: 'center'})")
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch_drag(page, start, end, steps=8):
    """A real finger: Playwright's own touch screen can only tap."""
    _cancel_a_touch(page)
    device = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()


def _cancel_a_touch(page):
    """A script is quicker than a finger, so this keeps a tap from pairing with the one before."""
    device = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [{"x": 1, "y": 1}]), ("touchCancel", [])):
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    device.detach()


def single_tap(locator):
    _cancel_a_touch(locator.page)
    locator.tap()


def double_tap(locator, *, touch, between=lambda: None):
    """Two taps on one spot, stamped a tenth of a second apart, however long `between` takes."""
    x, y = centre(locator)
    device = locator.page.context.new_cdp_session(locator.page)
    if touch:
        _cancel_a_touch(locator.page)
    start = time.time()
    for count in (1, 2):
        stamp = {"timestamp": start + (count - 1) / 10}
        if touch:
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points}
                device.send("Input.dispatchTouchEvent", event | stamp)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}
                device.send("Input.dispatchMouseEvent", event | stamp)
        if count == 1:
            between()
    device.detach()


def touch_slide(slider, share):
    """Drag a slider's thumb by touch to a share of its track."""
    _, y = centre(slider)
    box, thumb = slider.bounding_box(), 24
    now = slider.evaluate("(s) => (s.value - s.min) / (s.max - s.min)")
    start, end = (box["x"] + thumb / 2 + (box["width"] - thumb) * s for s in (now, share))
    touch_drag(slider.page, (start, y), (end, y))


def bar_button(page, name):
    """On a phone with no house rules, the bar is at the foot of the contents."""
    button = page.locator(".fp-strip").get_by_role("button", name=name, include_hidden=True)
    button.wait_for(state="attached")
    if not button.is_visible():
        if page.locator(".fp-drawer[open]").count():
            page.locator(".fp-drawer[open]").get_by_role("button", name="Done").click()
        if not button.is_visible():
            page.get_by_role("button", name="Contents").click()
    return button


def change_rule(page, key, number):
    """Set one number in the house-rules drawer, and close it."""
    bar_button(page, "Edit house rules").click()
    editor = page.locator(".fp-drawer .fp-editor")
    set_rule(editor, key, number)
    page.get_by_role("button", name="Done").click()


def set_rule(editor, key, number):
    control(editor, "game").get_by_role("radio", name=GAMES[key.split(".")[0]].title).check()
    field = control(settled(editor), f"rules.{key}").locator("input")
    field.evaluate("(input) => { input.closest('details').open = true }")
    field.fill(str(number))
    field.press("Enter")
    settled(editor)
