"""The book's variable fonts at fixed weights. Chromium embeds only those as real fonts."""

from collections.abc import Iterator
from io import BytesIO

from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from .pages import STATIC

FACES = (
    ("Source Serif", "serif", "normal", (400, 700)),
    ("Source Serif", "serif-italic", "italic", (400,)),
    ("Source Sans", "sans", "normal", (400, 600, 700)),
)
"""Each family, its file's name, its style and the weights that the pages use."""


def fixed_fonts() -> Iterator[tuple[str, bytes]]:
    for _, name, _, weights in FACES:
        for weight in weights:
            font, data = TTFont(STATIC / f"{name}.woff2"), BytesIO()
            instantiateVariableFont(font, {"wght": weight}, inplace=True, updateFontNames=True)
            font.flavor = None
            font.save(data)
            yield f"assets/{name}-{weight}.ttf", data.getvalue()
