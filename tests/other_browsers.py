"""Visiting a site in the system's own Firefox or WebKit, which Playwright cannot drive."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from tests.driving import IS_LIVE

# WebDriver has no console, so this notes what goes wrong from the time that it is run.
_NOTE_PROBLEMS = """window.problems = [];
    addEventListener("error", (event) => problems.push(event.message));
    addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));"""


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


@contextmanager
def firefox(dark=False):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox", "firefox-esr")
    options.add_argument("-headless")
    options.set_preference("layout.css.prefers-color-scheme.content-override", 0 if dark else 1)
    # With no names to look up, it cannot call home.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(dark=False):
    program = _program("WebKitWebDriver")
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "GTK_THEME": "Adwaita:dark" if dark else "Adwaita",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = webdriver.WebKitGTKService(program, env=os.environ | settings)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


BROWSERS = {"firefox": firefox, "webkit": webkit}


class OtherReader:
    """One person at the site at `url`, whose chapters' addresses end in `ending`.

    Parts of the page are named by CSS selectors, and all that looks for one waits for it.
    """

    def __init__(self, driver, url, ending=".ipynb"):
        self.driver, self.url, self.ending = driver, url, ending
        driver.set_window_size(1280, 1000)

    def go(self, path):
        self.driver.get(self.url + path)
        self.run(_NOTE_PROBLEMS)

    def open(self, chapter):
        self.go(chapter + self.ending)
        self.until(lambda: self.run(f"return ({IS_LIVE})()"), f"{chapter} to come alive")

    @property
    def problems(self):
        return self.run("return problems")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, 90, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"waited in vain for {what}")

    def find(self, selector, text=""):
        """The first match that is drawn and holds the text, in the page or any shadow tree."""
        script = """const [selector, text] = arguments;
            const within = (root) => [
                ...root.querySelectorAll(selector),
                ...[...root.querySelectorAll("*")]
                    .flatMap((e) => e.shadowRoot ? within(e.shadowRoot) : []),
            ];
            return within(document).find((e) => e.getClientRects().length &&
                `${e.getAttribute("aria-label")} ${e.textContent}`.includes(text));"""
        return self.until(lambda: self.run(script, selector, text), f"{selector} {text}")

    def _settle(self):
        self.until(lambda: self.run("return !document.querySelector('[aria-busy=true]')"), "Python")

    def text(self, selector):
        self._settle()
        return self.find(selector).get_property("textContent")

    def _point_at(self, selector, text=""):
        """By coordinates, as WebKit's driver cannot find the middle of an SVG group."""
        script = """arguments[0].scrollIntoView({block: "center", behavior: "instant"});
            const {x, y, width, height} = arguments[0].getBoundingClientRect();
            return [x + width / 2, y + height / 2].map(Math.round);"""
        # A rest keeps the browser from pairing this press with the one before.
        webdriver.ActionChains(self.driver).pause(0.5).perform()
        self._settle()
        mouse = webdriver.ActionChains(self.driver, duration=20)
        x, y = self.run(script, self.find(selector, text))
        mouse.w3c_actions.pointer_action.move_to_location(x, y)
        return mouse

    def click(self, selector, text=""):
        self._point_at(selector, text).click().perform()

    def double_click(self, selector, text=""):
        self._point_at(selector, text).double_click().perform()

    def drag(self, selector, across, down):
        mouse = self._point_at(selector).click_and_hold()
        for _ in range(2):
            mouse.move_by_offset(across // 2, down // 2)
        mouse.release().perform()

    def enter(self, selector, text):
        """Replace what a field holds, and press Enter."""
        self.run("arguments[0].focus(); arguments[0].select()", self.find(selector))
        webdriver.ActionChains(self.driver).send_keys(text, webdriver.Keys.ENTER).perform()
