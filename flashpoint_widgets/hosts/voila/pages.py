"""What the live site sends that needs no kernel."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from tornado.web import RequestHandler

from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_widgets.publish.layout import PREVIEW, TEMPLATES, layout
from flashpoint_widgets.publish.search import INDEX_FILE, index_script
from flashpoint_widgets.runtime.links import PUBLIC_URL
from flashpoint_widgets.runtime.served import served_book
from flashpoint_widgets.runtime.session import Session
from flashpoint_widgets.ui import bundle

from .joined_scripts import scripts_address


def chapter_text(notebook: Any, name: str, base_url: str, *, rooms: bool = False) -> str:
    """A page's HTML from its start to the end of the chapter."""
    static = f"{base_url}voila/templates/flashpoint/static"
    template = TEMPLATES.get_template("chapter.html.j2")
    book = served_book()
    page = layout(
        notebook if book == BOOK_EDITION else _drawn(notebook, book), name, book.published()
    )
    return template.render(
        page=page,
        static=static,
        preview=urljoin(os.environ.get(PUBLIC_URL, ""), f"{static}/{PREVIEW}"),
        index=base_url + INDEX_FILE,
        workbench=f"{base_url}workbench/",
        rooms=rooms and f"{base_url}room/",
        script=bundle.script(Path(__file__).with_name("scripts") / "site.js"),
        scripts=scripts_address(base_url),
    )


def _drawn(notebook: Any, book: Edition) -> Any:
    """A notebook stores the original's outputs, which an edition's reader must not see first."""
    from ..jupyter.running import run

    cells = [*notebook["cells"]]
    for index, part in run(notebook, book.published())[1].items():
        html = part.still() if isinstance(part, Session) else part.view["html"]
        cells[index] = {**cells[index], "outputs": [{"data": {"text/html": str(html)}}]}
    return {**notebook, "cells": cells}


class IndexHandler(RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript")
        self.write(index_script(served_book().published()))
