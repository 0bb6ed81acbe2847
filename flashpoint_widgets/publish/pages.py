"""The files of a static site."""

import re
from collections.abc import Iterable, Sequence

from flashpoint_engine.house_rules import HouseRules

from ..components.assets import script_of, styles_of
from ..components.book.page.session import house_changes
from ..runtime.contents import PACKAGE
from ..runtime.edition import Edition
from ..ui import bundle
from .layout import ASSETS, TEMPLATES
from .live import LiveBook
from .search import INDEX_FILE, index_script
from .stills import Still

PDF_FILE = "rulebook.pdf"
STATIC = PACKAGE / "hosts/voila/share/voila/templates/flashpoint/static"
# In HTML, in HTML within JSON, and in the search index. In a user's text the quote is escaped.
_CHAPTER_LINK = re.compile(r'(href(?:=\\?"|":")[\w-]+)\.ipynb')


def site_files(
    stills: Sequence[Still], house: HouseRules, live: LiveBook | None, *, pdf: bool
) -> dict[str, bytes]:
    """By path. Every address in them is relative."""
    texts = {
        f"{still.page.chapter.name}.html": rendered(
            "static.html.j2",
            house,
            page=still.page,
            widgets=still.widgets,
            live_url=still.live_url,
            workbench=live and live.workbench,
            index=f"assets/{INDEX_FILE}",
            pdf=pdf and PDF_FILE,
        )
        for still in stills
    }
    texts[f"assets/{INDEX_FILE}"] = _static_links(index_script(Edition(house)))
    texts["assets/frozen.css"] = bundle.styles(ASSETS / "frozen.css")
    texts["assets/frozen.js"] = scoped(bundle.script(ASSETS / "frozen.js"))
    for folder in widgets_of(stills):
        texts[f"assets/{folder}.css"] = styles_of(folder)
        # A page opened from a disk may not import a module.
        script = script_of(folder).replace("\nexport default ", f'\nfpWidgets["{folder}"] = ')
        texts[f"assets/{folder}.js"] = scoped(f"globalThis.fpWidgets ??= {{}};\n{script}")
    return {name: text.encode() for name, text in texts.items()} | {
        f"assets/{path.name}": path.read_bytes() for path in STATIC.iterdir()
    }


def widgets_of(stills: Iterable[Still]) -> list[str]:
    return sorted({folder for still in stills for folder in still.widgets})


def rendered(template: str, house: HouseRules, **values: object) -> str:
    html = TEMPLATES.get_template(template).render(
        static="assets", house=house, changes=house_changes(house), **values
    )
    return _static_links(html)


def scoped(script: str) -> str:
    return f'(() => {{\n"use strict";\n{script}\n}})();\n'


def _static_links(text: str) -> str:
    return _CHAPTER_LINK.sub(r"\1.html", text)
