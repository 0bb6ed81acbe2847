"""An edition's traits in words, for cards, the glossary, the quick reference and search."""

from collections.abc import Iterable

from markupsafe import Markup

from flashpoint_engine.core.words import listed
from flashpoint_engine.edition import Edition, slug
from flashpoint_engine.wargame.forces.roster import UnitProfile, WeaponProfile
from flashpoint_engine.wargame.traits.trait import Trait
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.ui.html import join, tag
from flashpoint_widgets.ui.parts import badge


def anchor(trait: Trait) -> str:
    return f"trait-{slug(trait.name)}"


def line(trait: Trait, whose: str = "") -> Markup:
    """Its name and what it does. `whose` names the weapon or the leader that has it."""
    return join(
        tag("b", trait.name, whose and f" ({whose})", "."),
        " ",
        not trait.effects and trait.text and f"{trait.text} ",
        trait.words,
        trait.sample and join(" ", badge("Sample")),
    )


def carriers(edition: Edition, trait: Trait) -> str:
    """Such as "Carried by every Mytorox unit and Slag sprayer.", or nothing."""
    roster = edition.fielded
    factions = [name for name in roster.factions if trait.name in roster.faction_traits(name)]
    rows: list[UnitProfile | WeaponProfile] = [u for u in roster.units if u.faction not in factions]
    rows += roster.weapons
    names = [f"every {name} unit" for name in factions]
    names += (row.name for row in rows if trait.name in roster.traits_of(row))
    return f"Carried by {listed(names)}." if names else ""


def entries(edition: Edition) -> Iterable[Markup]:
    for trait in sorted(edition.every_trait, key=lambda trait: trait.name.casefold()):
        story = bool(trait.effects) and trait.text and join(" ", tag("i", trait.text))
        yield tag("p", line(trait), story, " ", carriers(edition, trait), id=anchor(trait))


def search_entries(edition: Edition) -> list[dict[str, object]]:
    return [
        {
            "kind": "Trait",
            "title": trait.name,
            "href": f"{chapters()['glossary'].href}#{anchor(trait)}",
            "text": " ".join(filter(None, (trait.words, trait.text, carriers(edition, trait)))),
            "keywords": [],
            "game": "wargame",
        }
        for trait in edition.every_trait
    ]
