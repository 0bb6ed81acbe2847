import asyncio
import json
import shutil
import socket
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from click.testing import CliRunner

from flashpoint_widgets.cli import main
from flashpoint_widgets.hosts.jupyter.lab_saving import EditsOnly
from flashpoint_widgets.hosts.voila import running_book
from flashpoint_widgets.runtime.contents import chapters


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.mark.parametrize("command", ["serve", "workbench", "lab"])
def test_another_programs_port_stops_the_book(command, busy_port, monkeypatch):
    monkeypatch.setattr(running_book, "_PATIENCE", 0.1)
    [option] = [option for option in main.commands[command].params if option.name == "port"]
    assert option.default == (8888 if command == "lab" else 8866)
    monkeypatch.setattr(option, "default", busy_port)
    result = run(command, "--no-browser")
    assert result.exit_code == 2
    assert f"port {busy_port} is already in use by another program" in result.stderr


def test_a_running_book_is_reused_if_it_is_the_one_asked_for(site, monkeypatch):
    opened, port = [], urlsplit(site.url).port
    monkeypatch.setattr(webbrowser, "open", opened.append)
    assert run("serve", "--port", port).output == f"The book is already running at {site.url}\n"
    assert run("workbench", "--port", port, "--base-url", "/").exit_code == 0
    assert (
        "started without --max-readers 3" in run("serve", "--port", port, "--max-readers", 3).stderr
    )
    monkeypatch.setattr(running_book, "BOOK", "elsewhere")
    assert "another copy or version" in run("serve", "--port", port).stderr
    assert opened == [site.url, site.url + "workbench/"]


def test_lab_saves_a_chapter_in_a_checkout_only_once_it_is_edited(tmp_path):
    path = Path(shutil.copy(chapters()["credits"].path, tmp_path))
    before, files = path.read_bytes(), EditsOnly(root_dir=str(tmp_path))
    notebook = json.loads(before)
    notebook["metadata"]["language_info"]["version"] = "3.11.2"
    notebook["cells"].append(nbformat.v4.new_code_cell())
    asyncio.run(files.save({"type": "notebook", "content": notebook}, path.name))
    assert path.read_bytes() == before
    notebook["cells"][-1]["source"] = "# A note of mine"
    asyncio.run(files.save({"type": "notebook", "content": notebook}, path.name))
    assert "A note of mine" in path.read_text()
