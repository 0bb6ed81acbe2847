"""Links from a static copy to the live book."""

from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

from ..shared.contents import chapters
from ..shared.edition import BOOK_EDITION
from ..shared.links import Link


@dataclass(frozen=True)
class LiveBook:
    url: str

    @property
    def _folder(self) -> str | None:
        """Where the chapters are. A launch address, such as Binder's, must be used whole."""
        address = urlsplit(self.url)
        if address.query or "/v2/" in address.path:
            return None
        if address.path.endswith(".ipynb"):
            return urljoin(self.url, ".")
        return self.url.rstrip("/") + "/"

    @property
    def workbench(self) -> str | None:
        """Inside a Jupyter Server it is not beside the chapters."""
        folder = self._folder
        return f"{folder}workbench/" if folder and "/voila/render/" not in folder else None

    def address(self, link: Link, anchor: str = "") -> str:
        """Where a plain link will do, it leaves a reader's own house rules in force."""
        if self._folder is None:
            return f"{self.url}#{link.fragment()}"
        fragment = anchor if link.edition == BOOK_EDITION else link.fragment()
        return self._folder + chapters()[link.chapter].href + (fragment and f"#{fragment}")
