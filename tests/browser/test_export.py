"""The export as a book only to read, the PDF, and a browser's own Print."""

import json
import re
import subprocess
from io import BytesIO
from statistics import median
from urllib.parse import unquote, urldefrag

import pytest
from markupsafe import escape
from playwright.sync_api import expect
from pypdf import PdfReader

from flashpoint_engine import HouseRules
from flashpoint_widgets.hosts.jupyter.running import run_chapter
from flashpoint_widgets.publish.pdf import rulebook
from flashpoint_widgets.publish.stills import still_of
from flashpoint_widgets.runtime.contents import chapters
from tests.absurd import ABSURD
from tests.driving import FLASHPOINT, export_only, wait_until_live

REFERENCES = [name for name in chapters() if name.endswith("-reference")]
NAME = '</script><img src=x> href="a.ipynb" {{ 1 }}'
HOUSE = HouseRules.read({**ABSURD, "name": NAME, "why": NAME})


@pytest.fixture(scope="module")
def house_copy(tmp_path_factory, site):
    folder = tmp_path_factory.mktemp("export")
    (folder / "house.toml").write_text(HOUSE.to_toml(), encoding="utf-8")
    options = ["--rules", "house.toml", "--live-url", site.url]
    subprocess.run([*FLASHPOINT, "export", "copy", *options], cwd=folder, check=True)
    return folder / "copy"


def opened(visit, folder, chapter, **options):
    page = visit(folder.as_uri(), **options).page
    page.goto((folder / f"{chapter}.html").as_uri())
    return page


def words(text):
    return "".join(text.split()).casefold()


def points(sheet):
    """The usual size of its text. Chromium hides an overflow by shrinking the page."""
    sizes = []

    def measure(text, user, glyphs, _font, size):
        sizes.extend([abs(size * user[0] * glyphs[0])] * len(text.strip()))

    sheet.extract_text(visitor_text=measure)
    return median(sizes)


def printed(page, paper="A4"):
    return PdfReader(BytesIO(page.pdf(format=paper))).pages


def test_from_a_disk_every_widget_is_drawn_and_every_link_leads_somewhere(visit, exported):
    page = opened(visit, exported, "index", phone=True)
    index = next(exported.glob("assets/search-index-*.js")).read_text()
    index, _ = json.JSONDecoder().raw_decode(index.partition(" = ")[2])
    links = {f"{exported.as_uri()}/{entry['href']}" for entry in index["entries"]}
    places, drawn = set(), 0
    for name in chapters():
        page.goto(url := (exported / f"{name}.html").as_uri())
        ids = page.evaluate("[...document.querySelectorAll('[id]')].map((e) => e.id)")
        places |= {(url, place) for place in ["", *ids]}
        links |= set(page.evaluate("[...document.links].map((a) => a.href)"))
        drawn += page.locator(".fp-frozen .fp-body").count()
        dead = ".fp-waiting, .fp-error:visible, main :enabled, main svg [tabindex]"
        assert page.locator(dead).count() == 0, name
        assert page.locator("main a[class*=fp-button]:not(:visible)").count() == 0, name
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, name
    stored = "".join(chapter.path.read_text(encoding="utf-8") for chapter in chapters().values())
    assert drawn == stored.count("fp-widget fp-waiting") > 0
    inside = [urldefrag(link) for link in links if not link.startswith("https:")]
    assert [link for link in inside if (link.url, unquote(link.fragment)) not in places] == []


@export_only
def test_under_a_prefix_search_and_glossary_notes_work(visit):
    reader = visit()
    page = reader.page
    page.goto(reader.url)
    page.keyboard.press("/")
    page.keyboard.type("W14")
    page.keyboard.press("Enter")
    expect(page).to_have_url(reader.address("wargame-shooting") + "#W14")
    expect(page.locator("#W14")).to_be_in_viewport()
    page.locator(".fp-term").first.click()
    expect(page.get_by_role("tooltip")).to_be_visible()


def test_a_still_board_is_drawn_and_says_how_to_run_the_book(visit, exported):
    page = opened(visit, exported, "wargame-sight")
    expect(page.locator(".fp-sight .fp-board").first).to_be_visible()
    page.get_by_role("link", name="Run the book to try it").first.click()
    expect(page.get_by_text("python3 run.py").last).to_be_in_viewport()


def test_with_no_script_a_widget_gives_its_result(visit, exported):
    drawn = opened(visit, exported, "index").locator(".fp-wounds .fp-summary").inner_text()
    page = opened(visit, exported, "index", java_script_enabled=False)
    expect(page.locator(".fp-waiting").first).to_contain_text(drawn)


def test_every_page_names_the_edition_as_text(visit, house_copy):
    page = opened(visit, house_copy, "index")
    expect(page.locator("h1")).to_contain_text(NAME)
    for name in chapters():
        html = (house_copy / f"{name}.html").read_text(encoding="utf-8")
        assert (escape(NAME) in html, "<img src=x>" in html) == (True, False), name


def test_a_widgets_link_opens_a_live_page_that_shows_the_same(visit, exported, house_copy):
    def shown(page, inside):
        # Under a link, a rule's box is also marked as changed.
        parts = ":is(.fp-summary, .fp-figure:not(:has(.fp-rule))):not(.fp-drill *)"
        results = page.locator(f"{inside} {parts}")
        return [words(text) for text in results.all_text_contents()]

    page = opened(visit, house_copy, "wargame-shooting")
    still = shown(page, ".fp-still")
    assert still != shown(opened(visit, exported, "wargame-shooting"), ".fp-still")
    live = visit().page
    live.goto(page.get_by_role("link", name="Try it in the live book").first.get_attribute("href"))
    expect(wait_until_live(live).locator(".fp-strip")).to_contain_text("Rules from a link")
    expect(live.locator('[data-fp-title="Roll to hit"]')).to_be_in_viewport()
    live.wait_for_function("document.querySelector('.fp-live .fp-house-rule')")
    assert still == shown(live, ".fp-live")


@pytest.mark.parametrize("name", REFERENCES)
def test_a_quick_reference_prints_on_one_sheet(visit, exported, house_copy, name):
    pages = [visit().open(name), opened(visit, exported, name), opened(visit, house_copy, name)]
    for page in pages:
        for paper in ("A4", "Letter"):
            [sheet] = printed(page, paper)
            assert points(sheet) >= 8, (page.url, paper)


def test_a_live_chapter_prints_light_with_results_and_no_controls(visit):
    page = visit(dark=True).open("wargame-morale")
    summary = page.locator(".fp-live .fp-wounds .fp-summary").inner_text()
    text = words("".join(sheet.extract_text() for sheet in printed(page)))
    assert words(summary) in text
    assert [w for w in ("Copy link", "Check yourself", "Hold the line") if words(w) in text] == []
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("color", "rgb(34, 32, 28)")


def check_rulebook(data, names):
    reader = PdfReader(BytesIO(data))
    texts = [page.extract_text() for page in reader.pages]
    numbers = [int(n) for n in re.findall(r"(\d+)\s*$", texts[1], re.MULTILINE)]
    marks = [
        (mark.title, reader.get_destination_page_number(mark) + 1) for mark in flat(reader.outline)
    ]
    starts = [1]
    for chapter in map(chapters().get, names):
        start = next(n for title, n in marks if title == chapter.title and n >= max(starts))
        heading = re.search(r'"# (.+?)(\\n)?"', chapter.path.read_text(encoding="utf-8"))[1]
        assert chapter.name == "index" or words(heading) in words(texts[start - 1])
        assert words(f"{start}{chapter.part or chapter.title}") in words(texts[start - 1])
        if chapter.name in REFERENCES:
            assert words(chapter.part) not in words(texts[start].splitlines()[0])
            assert points(reader.pages[start - 1]) >= 8
        starts.append(start + (chapter.name in REFERENCES))
        assert start in numbers
    assert not re.search(r"(?i)\b(drag|sliders?|press a)\b", " ".join(texts))
    assert [n for n, text in enumerate(texts, 1) if len(text.splitlines()) < 2] == []
    links = [note.get_object() for page in reader.pages for note in page.get("/Annots", ())]
    assert {link["/Dest"] for link in links if "/Dest" in link} <= set(reader.named_destinations)
    assert all(link["/A"]["/URI"].startswith("https:") for link in links if "/A" in link)
    for font in reader.pages[1]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
    return texts


def flat(outline):
    return [m for entry in outline for m in (flat(entry) if isinstance(entry, list) else [entry])]


def test_a_short_rulebook_has_true_page_numbers(browser):
    names = ["index", *REFERENCES[:2], "wargame-morale", REFERENCES[2]]
    house = HouseRules.read({"name": NAME, "wargame.morale_dice": "d12"})
    edition = house.published()
    exported = [chapters()[name] for name in [*names[:2], "challenge-play", *names[2:]]]
    stills = [still_of(each, *run_chapter(each, edition), None) for each in exported]
    data = rulebook(browser, stills, print, "letter")
    texts, pdf = check_rulebook(data, names), PdfReader(BytesIO(data))
    assert {(page.mediabox.width, page.mediabox.height) for page in pdf.pages} == {(612, 792)}
    assert pdf.root_object["/MarkInfo"]["/Marked"]
    assert pdf.root_object["/StructTreeRoot"]["/K"]
    assert words(NAME) in words(texts[0])
    assert [text for text in texts if words("Play a challenge") in words(text)] == []
    page = int(re.search(r"W28\D+(\d+)", texts[-1])[1])
    assert words("W28 Retreat.") in words(texts[page - 1])


@pytest.mark.slow
def test_the_whole_rulebook(tmp_path):
    subprocess.run([*FLASHPOINT, "export", tmp_path, "--pdf"], check=True)
    names = [name for name, chapter in chapters().items() if chapter.on_paper]
    assert [name for name in chapters() if chapters()[name].rules and name not in names] == []
    check_rulebook((tmp_path / "rulebook.pdf").read_bytes(), names)
    assert 'href="rulebook.pdf"' in (tmp_path / "index.html").read_text(encoding="utf-8")
