"""The book as others get it: from a built wheel, and the way Binder starts it."""

import os
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from flashpoint_widgets.runtime.contents import chapters
from tests.driving import serve, settled, wait_until, wait_until_live

ROOT = Path(__file__).parent.parent.parent


@pytest.fixture(scope="module")
def installed_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    python = [sys.executable, "-m"]
    subprocess.run([*python, "build", "--no-isolation", "--wheel", "-o", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    subprocess.run(
        [*python, "pip", "install", "--no-deps", "-t", folder / "lib", wheel], check=True
    )
    assert (folder / "lib/flashpoint_widgets/book/index.ipynb").exists()
    with serve(cwd=folder, env={**os.environ, "PYTHONPATH": str(folder / "lib")}) as server:
        yield server


@pytest.mark.parametrize("chapter", chapters())
def test_every_page_comes_alive_and_fits_a_phone(visit, installed_site, chapter):
    page = visit(installed_site.url, phone=True).open(chapter)
    expect(page.locator("h1")).to_have_count(1)
    expect(page.locator(".fp-error:visible")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_site_works_the_way_binder_starts_it(visit, binder):
    page = visit(binder.url).page
    page.goto(binder.url + "index.ipynb?token=secret")
    wait_until_live(page)
    first = binder.kernel_of(page.content())
    page.locator("nav").get_by_text("Shooting").click()
    expect(page.locator("h1")).to_have_text("Shooting")
    assert page.url == binder.url + "wargame-shooting.ipynb"
    widget = wait_until_live(page).locator(".fp-wounds").first
    before = widget.locator(".fp-summary").inner_text()
    widget.locator("input[type=range]").first.press("End")
    expect(settled(widget).locator(".fp-summary")).not_to_have_text(before)
    assert wait_until(lambda: not first.is_running(), seconds=10)
    page.goto("about:blank")


def test_a_kernel_that_nobody_connects_to_is_reaped(binder):
    with urllib.request.urlopen(binder.url + "credits.ipynb?token=secret") as response:
        kernel = binder.kernel_of(response.read().decode())
    assert wait_until(lambda: not kernel.is_running())
