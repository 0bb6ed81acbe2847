import os

import pytest
from playwright.sync_api import sync_playwright

from flashpoint_widgets.chromium import launch
from tests.driving import Reader


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, request):
    """Makes readers, each with a fresh browser. Any console error or outside request fails."""
    readers = []

    def new_reader(url=None, **options):
        readers.append(Reader(browser, url or request.getfixturevalue("site").url, **options))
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
