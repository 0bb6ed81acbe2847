"""The files of the book as a site that needs no server."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import urljoin

from flashpoint_engine.edition import Edition

from ..components.assets import all_scripts, all_styles
from ..runtime.contents import PACKAGE
from ..ui import bundle
from .layout import ASSETS, PREVIEW, TEMPLATES
from .live import LiveBook
from .offline import home_screen_files, service_worker
from .search import INDEX_FILE, index_script
from .stills import Still

PDF_FILE = "rulebook.pdf"
STATIC = PACKAGE / "hosts/voila/share/voila/templates/flashpoint/static"
# In HTML and in the search index. In a user's text the quote is escaped.
_CHAPTER_LINK = re.compile(r'(href(?:="|":")[\w-]+)\.ipynb')


@dataclass(frozen=True)
class Site:
    """Where a site's pages are, and what else they link to."""

    live: LiveBook | None = None
    pdf: bool = False
    suffix: str = ".html"
    """What follows a chapter's name in its address. Its file is always NAME.html."""
    root: str = ""
    """The folder of the site's files, as seen from a chapter's address."""
    workbench: str | None = None
    """Its address, if that is not the live book's."""
    public_url: str = ""
    """Most chat apps show a link's picture only if it has a whole address."""
    rooms: str | None = None
    """Where rooms are, if its pages come from a server that has them."""

    @property
    def installs(self) -> bool:
        """Whether a browser keeps it for use offline. It must then have its folder to itself."""
        return not self.root


def site_files(
    stills: Sequence[Still],
    edition: Edition,
    site: Site,
    script: str,
    runtime: Mapping[str, bytes],
) -> dict[str, bytes]:
    """By path. `script` runs each page, and `runtime` has Python's files, if the book plays."""
    texts = {
        "page.js": scoped(script),
        "widgets.js": scoped(all_scripts()),
        "widgets.css": all_styles(),
        "frozen.css": bundle.styles(ASSETS / "frozen.css"),
        INDEX_FILE: _linked(index_script(edition), site.suffix),
    }
    # A browser's cache then never pairs a page with another export's script.
    assets = {name: "assets/" + name.replace(".", f"-{_digest(texts[name])}.") for name in texts}
    files = {assets[name]: text.encode() for name, text in texts.items()} | static_files()
    files |= runtime
    if site.installs:
        files |= home_screen_files(edition.book.name)
    workbench = site.workbench or (site.live and site.live.workbench)
    for still in stills:
        files[f"{still.page.chapter.name}.html"] = rendered(
            "static.html.j2",
            site,
            page=still.page,
            bar=still.bar,
            assets=assets,
            plays=bool(runtime),
            live_url=still.live_url,
            rooms=site.rooms,
            workbench=workbench or "designers.ipynb#The-workbench",
            workbench_note=not site.workbench and f"{'on the' if workbench else 'needs a'} server",
            index=site.root + assets[INDEX_FILE],
            pdf=site.pdf and PDF_FILE,
            preview=urljoin(site.public_url, f"{site.root}assets/{PREVIEW}"),
        ).encode()
    build = _digest(" ".join(sha256(files[name]).hexdigest() for name in sorted(files)))
    for name in [name for name in files if name.endswith(".html")]:
        files[name] = files[name].replace(
            b'data-fp-build=""', f'data-fp-build="{build}"'.encode(), 1
        )
    if site.installs:
        files["service-worker.js"] = service_worker(files, build)
    return files


def static_files() -> dict[str, bytes]:
    """The fonts, the icon and the picture for links."""
    return {f"assets/{path.name}": path.read_bytes() for path in STATIC.iterdir()}


def rendered(template: str, site: Site, **values: object) -> str:
    html = TEMPLATES.get_template(template).render(static=f"{site.root}assets", site=site, **values)
    return _linked(html, site.suffix)


def scoped(script: str) -> str:
    """As a classic script, since a page opened from a disk may not import a module."""
    return f'(() => {{\n"use strict";\n{script}\n}})();\n'


def _linked(text: str, suffix: str) -> str:
    return _CHAPTER_LINK.sub(rf"\1{suffix}", text)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:10]
