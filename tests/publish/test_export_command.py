import os
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from click.testing import CliRunner

from flashpoint_engine import HouseRules
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_widgets.cli import main
from flashpoint_widgets.publish.live import LiveBook
from flashpoint_widgets.runtime.links import PUBLIC_URL, Link
from tests.driving import FLASHPOINT

BINDER = "https://example.org/v2/gh/club/book/HEAD?urlpath=voila%2Frender%2Fbook%2Findex.ipynb"
HOUSE = HouseRules.read({"wargame.morale_dice": "d12"})


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--rules", "missing.toml"], "missing.toml"),
        (["--rules", "wrong.toml"], "no such rule"),
        (["--live-url", "example.org"], "http or https"),
        (["--public-url", "example.org"], "http or https"),
        (["--live-url", "javascript:alert(1)"], "http or https"),
        (["--live-url", "https://example.org/?token=secret"], "leave out the token"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wrong.toml").write_text("[wargame]\nluck = 3")
    result = CliRunner().invoke(main, ["export", "site", *options])
    assert (result.exit_code, words in result.output) == (2, True)
    assert not (tmp_path / "site").exists()


def test_a_folder_in_use_is_refused_before_any_work(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    result = CliRunner().invoke(main, ["export", str(tmp_path)])
    assert "is not empty" in result.output
    assert "Drawing" not in result.output


def test_a_pdf_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright", None)
    result = CliRunner().invoke(main, ["export", str(tmp_path / "site"), "--pdf"])
    assert (result.exit_code, "pip install '.[pdf]'" in result.output) == (2, True)
    assert not (tmp_path / "site").exists()


def test_a_pdf_without_a_browser_says_so_before_any_work(tmp_path):
    result = subprocess.run(
        [*FLASHPOINT, "export", tmp_path / "site", "--pdf"],
        env={**os.environ, "FLASHPOINT_CHROMIUM": str(tmp_path / "missing")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 2
    assert result.stderr.startswith("Error: --pdf needs Chromium")
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("ending", ["", "/", "/index.ipynb"])
def test_a_servers_address_leads_to_the_chapter(ending):
    live = LiveBook(f"https://example.org/rules{ending}")
    address = live.address(Link("wargame-morale", BOOK_EDITION), "cell-3")
    assert address == "https://example.org/rules/wargame-morale.ipynb#cell-3"
    assert live.workbench == "https://example.org/rules/workbench/"
    assert Link.read(live.address(Link("wargame-morale", HOUSE), "cell-3")).edition == HOUSE


def after_launch(address):
    """BinderHub builds its redirect from `urlpath` alone."""
    [page] = parse_qs(urlsplit(address).query)["urlpath"]
    return page


@pytest.mark.parametrize(
    "launch", [BINDER, BINDER.partition("?")[0], BINDER.partition("?")[0] + "?labpath=README.md"]
)
def test_a_link_keeps_its_contents_through_a_launch(launch, monkeypatch):
    live, link = LiveBook(launch), Link("wargame-morale", HOUSE)
    chapter = "voila/render/book/wargame-morale.ipynb"
    address = live.address(link, "cell-3")
    assert address.startswith(BINDER.partition("?")[0] + "?urlpath=")
    assert after_launch(address) == f"{chapter}#{link.fragment()}"
    assert Link.read(address) == Link.read(address.replace("fp=", "fp%3D")) == link
    monkeypatch.setenv(PUBLIC_URL, launch)
    assert link.to_json()["address"] == address
    plain = live.address(Link("wargame-morale", BOOK_EDITION), "cell-3")
    assert (after_launch(plain), live.workbench) == (f"{chapter}#cell-3", None)
