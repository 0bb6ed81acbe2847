"""An export is kept whole by the browser, and replaced whole."""

import json
import shutil
import subprocess
from functools import cache

import pytest
from playwright.sync_api import expect

from flashpoint_engine import HouseRules
from flashpoint_widgets.hosts.browser import book
from flashpoint_widgets.hosts.jupyter.running import run_chapter
from flashpoint_widgets.publish.chromium import _FLAGS, installed_chromium
from flashpoint_widgets.publish.folder import write
from flashpoint_widgets.publish.pages import Site, site_files
from flashpoint_widgets.publish.stills import still_of
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.ui import bundle
from tests.browser.test_battle_table import LIVE, play_until, press
from tests.driving import FLASHPOINT, file_host, settled, wait_until, wait_until_live

KEPT = "This device can open the book offline."
SCOPES = "navigator.serviceWorker.getRegistrations().then((all) => all.map((one) => one.scope))"
INDEX = "fetch(document.querySelector('.fp-search').dataset.index).then((file) => file.text())"


@cache
def small_export(disposition):
    """Two chapters with no Python. The number is in the search index."""
    edition = HouseRules.read({"challenge.base_disposition": disposition})
    two = [chapters()[name] for name in ("index", "credits")]
    stills = [still_of(chapter, *run_chapter(chapter, edition), None) for chapter in two]
    return site_files(stills, edition, Site(), bundle.script(book._SCRIPT), {})


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "our book", small_export(11))
    return tmp_path / "our book"


@pytest.fixture
def keeper(visit):
    """A reader whose browser runs service workers, and who may be without a network."""
    readers = []

    def new_reader(url, **options):
        readers.append(visit(url, suffix=".html", service_workers="allow", **options))
        return readers[-1]

    yield new_reader
    for reader in readers:
        reader.problems[:] = [p for p in reader.problems if "when fetching the script" not in p]


def kept(page, url):
    page.goto(url)
    expect(page.locator(".fp-offline")).to_have_text(KEPT, timeout=120_000)
    return page


def shows(page, disposition):
    build = page.locator("html").get_attribute("data-fp-build")
    assert f'"build": "{build}"'.encode() in small_export(disposition)["service-worker.js"]


def copies(page):
    return [name for name in page.evaluate("caches.keys()") if name.startswith("flashpoint-book")]


def turn_to(page, chapter):
    page.locator(f'nav [data-chapter="{chapter}"]').click()
    expect(page.locator("body")).to_have_attribute("data-chapter", chapter)
    return wait_until_live(page)


def work_a_slider(widget):
    before = settled(widget).inner_text()
    widget.get_by_role("slider").first.press("End")
    wait_until(lambda: settled(widget).inner_text() != before)


def test_after_one_visit_the_whole_book_plays_with_no_host(keeper, exported):
    with file_host(exported) as host:
        reader = keeper(host.url)
        kept(reader.page, reader.address("wargame-morale"))
    page = reader.reload()
    # This chapter needs NumPy, which the first did not.
    work_a_slider(turn_to(page, "challenge-odds").locator(".fp-live .fp-matrix").first)
    table = turn_to(page, "wargame-first-battle").locator(LIVE)
    press(table, "Start the battle")
    play_until(table, "over")
    expect(table.locator(".fp-whose")).to_have_text("The battle is over")


@pytest.mark.slow
def test_a_battle_goes_on_through_an_update(keeper, exported, tmp_path):
    folder = shutil.copytree(exported, tmp_path / "our book")
    with file_host(folder) as host:
        reader = keeper(host.url)
        table = kept(reader.page, reader.address("wargame-first-battle")).locator(LIVE)
        press(table, "Start the battle")
        play_until(table, "attack")
        command = [*FLASHPOINT, "export", folder, "--live-url", "https://example.org/"]
        subprocess.run(command, check=True)
        page = reader.reload()
        expect(page.locator(".fp-toast")).to_contain_text("The book has been updated")
    settled(table).locator(".fp-onward").click()
    play_until(table, "attack")
    story = table.locator(".fp-panel").inner_text()
    expect(page.locator("nav a[href*='example.org']")).to_have_count(0)
    reader.reload()
    expect(page.locator("nav a[href*='example.org']")).to_have_count(1)
    assert settled(table).locator(".fp-panel").inner_text() == story


def test_a_newer_export_replaces_the_older_whole(keeper, folder):
    newer = small_export(12)
    with file_host(folder) as host:
        reader = keeper(host.url)
        page = kept(reader.page, host.url)
        index = page.evaluate(INDEX)

        # An upload that has yet to reach one chapter.
        write(folder, newer | {"credits.html": small_export(11)["credits.html"]})
        page.evaluate("dispatchEvent(new Event('online'))")
        wait_until(lambda: "credits.html?" in host.log)
        page.wait_for_timeout(500)
        page.reload()
        shows(page, 11)

        write(folder, newer)
        toast = page.locator(".fp-toast", has_text="The book has been updated")
        wait_until(lambda: page.evaluate("dispatchEvent(new Event('online'))") and toast.count())
        assert host.log.count("GET /our%20book/assets/icon-512.png") == 1

    second = kept(reader.context.new_page(), host.url + "credits")
    shows(second, 12)
    assert page.evaluate(INDEX) == index != second.evaluate(INDEX)
    second.close()
    page.reload()
    shows(page, 12)
    wait_until(lambda: len(copies(page)) == 1)


def test_exports_on_one_origin_keep_apart_and_one_may_be_taken_down(keeper, folder):
    write(folder / "inner", small_export(12))
    with file_host(folder) as host:
        page = keeper(host.url).page
        places = {host.url: 11, host.url + "inner/": 12}
        for url in places:
            kept(page, url)
        # A careless site of the same origin.
        page.evaluate("caches.keys().then((all) => Promise.all(all.map((c) => caches.delete(c))))")
        for url in places:
            kept(page, url)
    for url, disposition in places.items():
        shows(kept(page, url + "credits.html?from=chat#top"), disposition)

    shutil.rmtree(folder / "inner")
    (folder / "inner").mkdir()
    (folder / "inner/index.html").write_text('<link rel="icon" href="data:,">Another site')
    with file_host(folder, port=host.port):
        page.goto(host.url + "inner/")
        wait_until(lambda: page.evaluate(SCOPES) == [host.url])
        page.goto(host.url + "inner/")
        expect(page.locator("body")).to_have_text("Another site")
    shows(kept(page, host.url), 11)


def test_the_book_can_be_installed(browser, folder, tmp_path):
    """In a profile, since a private window installs nothing."""
    launch = browser.browser_type.launch_persistent_context
    with (
        file_host(folder) as host,
        launch(tmp_path / "profile", executable_path=installed_chromium(), args=_FLAGS) as profile,
    ):
        page = kept(profile.new_page(), host.url + "credits.html")
        tools = profile.new_cdp_session(page)
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = tools.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["id"] == manifest["manifest"]["startUrl"] == host.url
        assert all(
            (folder / icon["src"]).is_file() for icon in json.loads(manifest["data"])["icons"]
        )
