"""What the live site sends that needs no kernel."""

from pathlib import Path
from typing import Any

from tornado.web import RequestHandler

from flashpoint_widgets.publish.layout import TEMPLATES, layout
from flashpoint_widgets.publish.search import INDEX_FILE, index_script
from flashpoint_widgets.ui import bundle

from .joined_scripts import scripts_address


def chapter_text(notebook: Any, name: str, base_url: str) -> str:
    """A page's HTML from its start to the end of the chapter."""
    static = f"{base_url}voila/templates/flashpoint/static"
    template = TEMPLATES.get_template("chapter.html.j2")
    page = layout(notebook, name)
    return template.render(
        page=page,
        static=static,
        index=base_url + INDEX_FILE,
        workbench=f"{base_url}workbench/",
        script=bundle.script(Path(__file__).with_name("scripts") / "site.js"),
        scripts=scripts_address(base_url),
    )


class IndexHandler(RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript")
        self.write(index_script())
