"""Links from an export to the book on a server."""

from dataclasses import dataclass, replace
from urllib.parse import urljoin, urlsplit

from flashpoint_engine.edition import BOOK_EDITION

from ..runtime.contents import every_chapter
from ..runtime.links import Link
from ..ui.launch import is_launch, link_from


@dataclass(frozen=True)
class LiveBook:
    url: str

    @property
    def folder(self) -> str | None:
        """Where the chapters are. A launch address, such as Binder's, must be used whole."""
        address = urlsplit(self.url)
        if address.query or is_launch(self.url):
            return None
        if address.path.endswith(".ipynb"):
            return urljoin(self.url, ".")
        return self.url.rstrip("/") + "/"

    @property
    def workbench(self) -> str | None:
        """Inside a Jupyter Server it is not beside the chapters."""
        folder = self.folder
        return f"{folder}workbench/" if folder and "/voila/render/" not in folder else None

    @property
    def has_rooms(self) -> bool:
        """Binder, and any other Jupyter Server, is one person's."""
        return not is_launch(self.url) and "/voila/render/" not in self.url

    def address(self, link: Link, anchor: str = "") -> str:
        """Where a plain link will do, it leaves a reader's own house rules in force."""
        # The live book may be the original.
        link = replace(link, edition=link.edition.flattened())
        page = self.folder + every_chapter()[link.chapter].href if self.folder else self.url
        # Any other address leads to the front page, and only a share link names its chapter.
        plain = link.edition == BOOK_EDITION and (self.folder or is_launch(self.url))
        return link_from(page, link.chapter, anchor if plain else link.fragment())
