"""The process that writes an `OverflowBook`. It uses neither npm nor the network."""

import sys
from pathlib import Path

from flashpoint_widgets.publish.folder import write
from flashpoint_widgets.publish.pages import Site
from flashpoint_widgets.runtime.served import served_book

from ..browser.book import playing_book
from ..browser.building import RuntimeUnavailableError, build_runtime
from .overflow import FOLDER


def main(folder: str, base_url: str) -> str | None:
    """Returns what to tell the server's owner, if there will be no pages."""
    site = Site(
        suffix=".ipynb",
        root=base_url + FOLDER,
        workbench=f"{base_url}workbench/",
        rooms=f"{base_url}room/",
    )
    try:
        # This is quick, where drawing the chapters is not.
        build_runtime([], fetch=False)
    except RuntimeUnavailableError:
        return (
            "Visitors past --max-readers will get the text alone. To let them play in their own "
            "browser, run `flashpoint export DIR` once as this user, and start the book again."
        )
    book = playing_book(served_book(), site, fetch=False)
    write(Path(folder), book.files)
    return book.missing


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
