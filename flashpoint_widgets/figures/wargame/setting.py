"""The pictures of the wargame's setting."""

from markupsafe import Markup

from flashpoint_engine.edition import Edition
from flashpoint_widgets.ui.art.pictures import emblem, koda_maps
from flashpoint_widgets.ui.html import tag
from flashpoint_widgets.ui.parts import badge


def maps(edition: Edition) -> Markup:
    note = "The names are the author's. Where each place lies, and the emblems, are ours."
    caption = tag("figcaption", badge("Sample"), " ", note, class_="fp-hint")
    return tag("figure", koda_maps(), caption, class_="fp-maps-of-koda")


def people(edition: Edition, faction: str, label: str) -> Markup:
    """A faction's name, beside its emblem."""
    title = tag("span", label, class_="fp-label"), tag("strong", f"The {faction}")
    colours = f"fp-faction fp-faction-{faction.lower()}"
    return tag("div", emblem(faction), tag("div", title), class_=colours)
