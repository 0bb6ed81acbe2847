"""axe-core on every page, and what it cannot see: the keyboard's reach and reduced motion."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from flashpoint_widgets.runtime.contents import chapters
from tests.driving import DESKTOP, PHONE, bar_button

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="needs `npm ci`")
QUICK = ("index", "wargame-sight")

FAULTS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter((fault) => ["serious", "critical"].includes(fault.impact))
        .flatMap((fault) => fault.nodes.slice(0, 4).map(
            (node) => `${fault.id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
}"""

# What looks clickable must be, be inside, or label, something that takes the focus.
POINTER_ONLY = """() => {
    const focusable = "a[href], button, input, select, textarea, summary, label, [tabindex]";
    return [...document.querySelectorAll("main *")]
        .filter((e) => e.checkVisibility() && /pointer|grab|move/.test(getComputedStyle(e).cursor))
        .filter((e) => !e.closest(focusable))
        .map((e) => e.outerHTML.slice(0, 120));
}"""

MOVING = """() => [...document.querySelectorAll("body *")].filter((element) => {
    const style = getComputedStyle(element);
    return parseFloat(style.transitionDuration) + parseFloat(style.animationDuration) > 0.01;
}).length"""


def faults(page):
    """In light on a desktop, and in dark on a phone."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = []
    for scheme, device in (("dark", PHONE), ("light", DESKTOP)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size(device["viewport"])
        found += [f"{scheme}: {fault}" for fault in page.evaluate(FAULTS)]
    return found


def unfold(page):
    page.locator("details").evaluate_all("(all) => all.forEach((fold) => { fold.open = true })")


@needs_axe
@pytest.mark.parametrize(
    "chapter",
    [pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in chapters()],
)
def test_a_chapter_has_no_serious_fault(visit, chapter):
    page = visit().open(chapter)
    unfold(page)
    found = faults(page) + page.evaluate(POINTER_ONLY)
    assert not found, "\n".join(found)


@needs_axe
@pytest.mark.slow
def test_the_dialogs_have_no_serious_fault(visit):
    page = visit().open("credits")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("cover")
    expect(page.locator(".fp-search li").first).to_be_visible()
    assert faults(page) == []
    page.get_by_role("button", name="Close").click()
    bar_button(page, "Edit house rules").click()
    expect(page.locator(".fp-drawer .fp-editor")).to_be_visible()
    unfold(page)
    assert faults(page) == []


@needs_axe
@pytest.mark.slow
def test_the_workbench_has_no_serious_fault(visit):
    reader = visit()
    page = reader.page
    page.goto(reader.url + "workbench/", timeout=90_000)
    expect(page.locator(".fp-headline:visible")).to_be_visible()
    tabs = page.get_by_role("radiogroup", name="Tool", exact=True).get_by_role("radio").all()
    assert len(tabs) >= 5
    found = []
    for tab in tabs:
        tab.check()
        page.wait_for_timeout(1500)
        expect(page.locator(".fp-status:visible")).to_have_count(0)
        found += faults(page)
    assert found == []


def test_nothing_moves_for_a_reader_who_asks_for_less_motion(visit):
    page = visit().open("challenge-exchange")
    assert page.evaluate(MOVING) > 0
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(MOVING) == 0
