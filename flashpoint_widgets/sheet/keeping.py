"""The stored form of the reader's work, and its way in and out as a file."""

from collections.abc import Mapping
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.formats import Format
from flashpoint_engine.core.words import counted
from flashpoint_engine.mishaps import sample_abilities

from ..shared.edition import Edition
from ..shared.files import File
from .inputs import Inputs, Work

FORMAT = Format("characters", 1)
_PLACE = ("tab", "chosen")


def dump(inputs: Inputs) -> dict[str, Any]:
    return FORMAT.labelled(inputs.model_dump(mode="json", include={*Work.model_fields, *_PLACE}))


def load(data: object, present: Inputs) -> Inputs:
    """A fresh page opens where the reader left off. One in use stays where it is."""
    contents = FORMAT.opened(data)
    # Left out, these would quietly be the ready characters.
    if not isinstance(party := contents.get("party"), Mapping) or "members" not in party:
        raise InvalidInputError("the list of characters is missing")
    kept = Inputs.read(contents)
    place = {name: getattr(present, name) or getattr(kept, name) for name in _PLACE}
    return kept.but(**place, ability=present.ability, notice="")


def download(inputs: Inputs, _edition: Edition) -> File:
    return File.of_json("flashpoint-characters.json", dump(inputs))


def upload(inputs: Inputs, _edition: Edition, arguments: Mapping[str, Any]) -> Inputs:
    """Add a file's work. It replaces only what the reader has not touched."""
    file = File.uploaded(arguments)
    with located(file.name):
        theirs = load(file.json(), inputs)
        if all(getattr(inputs, name) == value for name, value in Work()):
            count = counted(len(theirs.party.members), "character")
            return theirs.but(notice=f"Opened {file.name}, with {count}.")
        return _merged(inputs, theirs)


def _merged(ours: Inputs, theirs: Inputs) -> Inputs:
    party = ours.party
    for member in theirs.party.members:
        # An earlier upload may have had to number the name.
        twins = (
            one
            for one in ours.party.members
            if member.character.name in (one.character.name, one.character.name.rpartition(" ")[0])
            and one.character.but(name=member.character.name) == member.character
        )
        if (twin := next(twins, None)) is None:
            party = party.adding(member)
        elif not twin.grit.earlier:
            party = party.with_grit(twin.key, member.grit)
    added = len(party.members) - len(ours.party.members)
    notes = [f"Added {counted(added, 'character')}." if added else "No character was new."]
    if theirs.party.abilities not in (party.abilities, sample_abilities()):
        if party.abilities == sample_abilities():
            party = party.but(abilities=theirs.party.abilities)
            notes.append("The abilities now have the file's names and pairings.")
        else:
            notes.append("Your abilities were kept, and the file's Scores fill them in order.")
    if ours.adventure and theirs.adventure not in (None, ours.adventure):
        notes.append("Your own adventure was kept: leave it and upload again for the file's.")
    adventure = ours.adventure or theirs.adventure
    return ours.but(party=party, adventure=adventure, notice=" ".join(notes))
