import os
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from flashpoint_widgets.publish.chromium import launch
from tests.driving import Reader, Server

ROOT = Path(__file__).parent.parent.parent


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright is open, `asyncio.run` is refused."""
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def host(request):
    """Where `visit` goes: "voila", or "export" under one of driving.py's marks."""
    return getattr(request, "param", "voila")


@pytest.fixture
def visit(browser, host, request):
    """Makes readers, each with a fresh browser. Any console error or outside request fails."""
    readers = []

    def new_reader(url=None, **options):
        site, suffix = ("export_site", ".html") if host == "export" else ("site", ".ipynb")
        url = url or request.getfixturevalue(site).url
        readers.append(Reader(browser, url, **{"suffix": suffix, **options}))
        return readers[-1]

    yield new_reader
    problems = [problem for reader in readers for problem in reader.problems]
    for reader in readers:
        reader.close()
    assert problems == []


@pytest.fixture
def own_home(tmp_path_factory):
    """An environment in which Jupyter neither reads nor writes the developer's settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("JUPYTER")}
    return {**kept, "HOME": str(tmp_path_factory.mktemp("home"))}


@pytest.fixture
def binder(own_home, tmp_path):
    """Jupyter Server under a URL prefix, with the settings that postBuild copies."""
    settings = Path(own_home["HOME"], ".jupyter")
    settings.mkdir()
    shutil.copy(ROOT / "binder/jupyter_server_config.json", settings)
    shutil.copytree(ROOT / "book", tmp_path / "book")
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += ["--port=0", "--ServerApp.base_url=/user/reader/", "--BookKernels.grace=15"]
    with Server(command, cwd=tmp_path, env={**own_home, "JUPYTER_TOKEN": "secret"}) as server:
        server.url = server.url.partition("lab")[0] + "voila/render/book/"
        yield server
