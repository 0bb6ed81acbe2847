"""An edition: made in the browser, published, and read beside another."""

import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from flashpoint_engine import Edition
from flashpoint_engine.edition import EXAMPLE
from tests.driving import change_rule, serve, settled

ASH = Edition.load(EXAMPLE)


@pytest.fixture(scope="module")
def ash_site():
    with serve("--rules", str(EXAMPLE)) as server:
        yield server


def test_a_zip_is_opened_reworded_kept_restored_and_downloaded(visit):
    reader = visit(phone=True)
    page = reader.open("designers-edition")
    maker, versions = page.locator(".fp-maker"), page.locator(".fp-versions")
    packed = {"name": "ash.zip", "mimeType": "application/zip", "buffer": ASH.to_zip()}
    maker.locator('input[accept*=".zip"], input[type=file]').last.set_input_files(packed)
    expect(maker.locator(".fp-summary")).to_contain_text("2 units, 1 weapon and 1 scenario")
    versions.get_by_role("button", name="Keep this version").click()
    expect(versions.locator(".fp-kept")).to_contain_text("Ash and Iron 0.1")

    # The press that keeps a version is also what ends the edit.
    versions.get_by_label("Name of this version").fill("Terse")
    maker.get_by_label("Wording", exact=True).fill("Test at *{heavy_losses:share}*.")
    versions.get_by_role("button", name="Keep this version").click()
    expect(versions.locator(".fp-kept")).to_contain_text("Terse")
    versions.get_by_role("button", name="Restore Ash and Iron 0.1").click()
    expect(maker.locator(".fp-preview")).to_contain_text("Nerves fray fast")

    reader.reload()
    with page.expect_download() as download:
        maker.get_by_role("button", name="Download the zip").click()
    assert Edition.from_bytes(download.value.path().read_bytes()) == ASH
    versions.get_by_role("button", name="Restore Terse").click()
    expect(maker.locator(".fp-preview")).to_contain_text("Test at a quarter.")
    expect(reader.open("wargame-morale").locator(".fp-live #W27")).to_contain_text("Test at a")


def test_a_served_edition_is_the_book(visit, ash_site):
    with urlopen(ash_site.url + "wargame-morale.ipynb") as response:
        assert "Nerves fray fast" in response.read().decode()
    with pytest.raises(HTTPError, match="404"):
        urlopen(ash_site.url + "challenge-scene.ipynb")
    reader = visit(ash_site.url)
    page = reader.open("index")
    expect(page.locator("h1")).to_have_text("Ash and Iron")
    assert "Challenge" not in page.locator("#contents").text_content()
    page = reader.open("wargame-morale")
    box = page.locator(".fp-live #W27")
    expect(box).to_contain_text("lost a quarter of")
    assert "House rule" not in box.text_content()
    change_rule(page, "wargame.heavy_losses", 0.5)
    expect(box.locator("> p")).to_contain_text("lost half of")
    expect(box.locator("details")).to_contain_text("lost a quarter of")
    assert "Salt wardens" in reader.open("wargame-forces").locator("#chapter").text_content()
    table = settled(reader.open("wargame-table").locator(".fp-battle"))
    expect(table).to_contain_text("Drifters and a Phoenar patrol")


@pytest.mark.slow
def test_two_editions_on_one_origin_keep_their_work_apart(visit, tmp_path):
    """One after the other on one port, as a designer would try them."""
    (other := tmp_path / "Long night.toml").write_text("[wargame]\nturns = 9")
    with serve("--rules", str(EXAMPLE)) as first:
        reader = visit(first.url)
        change_rule(reader.open("credits"), "wargame.turns", 3)
        kept = reader.page.evaluate("({...localStorage})")
        reader.page.goto("about:blank")
    with serve("--rules", str(other), "--port", str(first.port)):
        page = reader.open("designers-edition")
        expect(page.locator(".fp-brand")).to_contain_text("Long night")
        expect(page.locator(".fp-maker .fp-summary")).to_contain_text("still the same as the book")
        change_rule(page, "wargame.turns", 4)
        both = page.evaluate("({...localStorage})")
        page.goto("about:blank")
    assert kept.items() < both.items()
    houses = [json.loads(text) for key, text in both.items() if key.endswith(".house")]
    assert sorted(house["wargame.turns"] for house in houses) == [3, 4]
