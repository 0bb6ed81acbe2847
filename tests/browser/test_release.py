"""A designer's whole loop: publish a release, have it played, hear back, and show what changed."""

import json
import subprocess

from playwright.sync_api import expect

from flashpoint_engine.edition import EXAMPLE
from tests.browser.test_battle_table import LIVE, play_until, settled
from tests.driving import FLASHPOINT, file_host
from tests.releases import second_release


def output_of(*arguments):
    command = [*FLASHPOINT, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def test_a_release_is_published_played_with_no_server_and_reported_on(visit, tmp_path):
    release, site = second_release(tmp_path / "0.2"), tmp_path / "host" / "ash"
    site.parent.mkdir()
    subprocess.run(
        [*FLASHPOINT, "export", site, "--rules", release, "--against", EXAMPLE], check=True
    )
    with file_host(site) as host:
        reader = visit(host.url, suffix=".html")
        news = reader.open("whats-new").locator("#chapter")
        for words in ("at once", "Dead-eye", "Dune runners", "Pump guard", "The salt pan"):
            expect(news).to_contain_text(words)
        table = reader.open("wargame-table").locator(LIVE)
        table.get_by_text("The salt pan").first.click()
        settled(table).get_by_role("button", name="Start the battle").click()
        expect(table).to_contain_text("Pump guard")
        play_until(table, "over")
        table.get_by_label("How did it play?").fill("The guard held the pump.")
        table.get_by_role("button", name="Copy the result’s link").click()
        link = table.locator(".fp-sending input").input_value()
    assert len(link) < 2000
    report = output_of("battle", "report", link)
    assert [each["name"] for each in report["releases"]] == ["Ash and Iron 0.2"]
    assert [each["name"] for each in report["scenarios"]] == ["The salt pan"]
    assert "Pump guard" in [unit["name"] for unit in report["units"]]
    assert [each["text"] for each in report["comments"]] == ["The guard held the pump."]

    changes = output_of("compare", release, "--against", EXAMPLE)["differences"]
    assert {(each["kind"], each["key"], each["status"]) for each in changes} >= {
        ("wording", "W27", "changed"),
        ("trait", "Dead-eye", "added"),
        ("unit", "Dune runners", "changed"),
        ("unit", "Pump guard", "added"),
        ("scenario", "salt-pan", "changed"),
    }
    assert all(each["effect"] for each in changes)
