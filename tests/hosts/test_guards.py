"""What a visitor of the stand-alone site cannot do."""

import signal
import sys
import urllib.error
from pathlib import Path

import ipywidgets
import pytest
from websockets.exceptions import ConnectionClosed

from flashpoint_widgets import Page
from flashpoint_widgets.ui.html import join
from tests.driving import serve, wait_until
from tests.visitor import Visitor, fetch

SERVER_PATHS = (sys.prefix, str(Path(__file__).parent.parent.parent), "site-packages")
CHAPTER = "designers-traits.ipynb"
CHANGE = {"type": "set", "changes": {"attacker.accuracy": 5}}


@pytest.fixture
def visitor(site):
    with Visitor(site.url, fetch(site.url + CHAPTER)) as visitor:
        yield visitor
        visitor.leave()


def wounds(visitor):
    return visitor.models[-1]


def shows_a_path(text):
    return any(path in text for path in SERVER_PATHS)


@pytest.mark.parametrize(
    "path",
    [
        "nothing.ipynb",
        "x" * 300 + ".ipynb",
        "contents.toml",
        "voila/tree",
        "voila/files/contents.toml",
        "voila/render/..%2Fpyproject.toml",
        "voila/api/contents",
        "voila/templates/flashpoint/static/..%2Fconf.json",
        "voila/labextensions/anywidget/package.json",
        "api/kernels",
        "api/contents",
    ],
    ids=lambda path: path[:50],
)
def test_only_the_book_is_served(site, path):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        fetch(site.url + path)
    with refusal.value as response:
        assert response.code == 404
        assert not shows_a_path(response.read().decode())


def test_code_is_not_run_and_no_path_is_shown(visitor, tmp_path):
    mark = tmp_path / "ran"
    visitor.send("execute_request", {"code": f"open({str(mark)!r}, 'w')", "silent": False})
    visitor.send("comm_msg", {"comm_id": wounds(visitor), "data": {}})
    visitor.send("comm_open", {"comm_id": "own", "target_name": "jupyter.widget", "data": {}})
    visitor.send("kernel_info_request", {})
    assert visitor.ask(wounds(visitor), CHANGE)["error"] is None
    assert not mark.exists()
    assert not shows_a_path(visitor.html + "".join(visitor.heard))


def test_one_visitor_does_not_affect_another(site, visitor):
    with Visitor(site.url, fetch(site.url + CHAPTER)) as other:
        opening = other.ask(wounds(other), {"type": "link"})["summary"]
        assert visitor.ask(wounds(visitor), CHANGE)["summary"] != opening
        assert other.ask(wounds(other), {"type": "link"})["summary"] == opening
        other.leave()


def test_an_out_of_range_or_oversized_message_is_refused(visitor):
    huge = {"type": "set", "changes": {"attacker.models": 10**9}}
    assert "Attacker, models: must be" in visitor.ask(wounds(visitor), huge)["error"]
    with pytest.raises((ConnectionClosed, OSError)):
        visitor.ask(wounds(visitor), {"type": "set", "changes": {"mode": "x" * 6_000_000}})


def test_a_stock_controls_bounds_cannot_be_moved():
    slider = ipywidgets.IntSlider(1, 0, 9)
    Page().interact("Try", lambda _, size: join(size), size=slider)
    slider.set_state({"max": 10**9, "value": 10**9})
    assert (slider.max, slider.value) == (9, 9)


def test_ctrl_c_leaves_no_kernel_behind():
    with serve() as site:
        fetch(site.url + "credits.ipynb")
        kernels = site.kernels()
        assert kernels
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(60) == 0
        assert wait_until(lambda: not any(kernel.is_running() for kernel in kernels), seconds=5)
        assert "Traceback" not in site.log
