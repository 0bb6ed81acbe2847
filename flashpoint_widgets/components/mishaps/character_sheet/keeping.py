"""The stored form of the reader's characters, and how two copies of them join."""

from collections.abc import Iterator, Mapping
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps import sample_abilities
from flashpoint_engine.mishaps.party import Member, Party
from flashpoint_engine.mishaps.playthrough import Playthrough
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.ids import new_id
from flashpoint_widgets.runtime.spec import Piece, Stored

from .inputs import Inputs, PreparedTask, Work


def _without_deleted(contents: dict[str, Any]) -> dict[str, Any]:
    if isinstance(party := contents.get("party"), Mapping):
        contents["party"] = {key: value for key, value in party.items() if key != "deleted"}
    return contents


FORMAT = Format("characters", 2, upgrades=(_without_deleted,))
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
    return kept.but(**place, ability=present.ability, task_name=present.task_name, notice="")


def download(inputs: Inputs, _edition: Edition) -> File:
    return File.of_json("flashpoint-characters.json", dump(inputs))


def _character(member: Member) -> Piece[Inputs]:
    return Piece(f"Character “{member.character.name}”", Inputs(party=Party(members=(member,))))


def retired(data: Any) -> Iterator[Piece[Inputs]]:
    """Version 1 kept the last ten characters that were deleted."""
    deleted = data["party"].get("deleted")
    for member in deleted if isinstance(deleted, list) else ():
        yield _character(Member.read(member))


def missing(before: Inputs, after: Inputs) -> Iterator[Piece[Inputs]]:
    nobody = Party(members=())
    for member in before.party.members:
        now = after.party.version_of(member)
        if now is None:
            yield _character(member)
        elif (now.character, now.grit) != (member.character, member.grit) and member.touched:
            # Under an id of its own, so that it comes back beside the newer one.
            yield _character(member.but(id=new_id()))
    if before.party.abilities not in (after.party.abilities, sample_abilities()):
        party = nobody.but(abilities=before.party.abilities)
        yield Piece("Your names for the abilities", Inputs(party=party))
    for task in before.tasks:
        if task not in after.tasks:
            yield Piece(f"Task “{task.name}”", Inputs(party=nobody, tasks=(task,)))
    if (played := before.adventure) and played.goes and not _leads_to(played, after.adventure):
        yield Piece(f"{played.hero.name}'s adventure", Inputs(party=nobody, adventure=played))


def _leads_to(earlier: Playthrough, later: Playthrough | None) -> bool:
    while later and later.moves > earlier.moves:
        later = later.undone()
    return later == earlier


def merge(ours: Inputs, theirs: Inputs) -> Inputs:
    """Of two versions of a character, the one changed later stands."""
    if all(getattr(ours, name) == value for name, value in Work()) and _is_whole(theirs):
        return theirs.but(notice=f"Opened {counted(len(theirs.party.members), 'character')}.")
    party, chosen = ours.party, ours.chosen
    names: dict[str, list[str]] = {"Added": [], "Updated": [], "Kept your newer": []}
    for member in theirs.party.members:
        own = party.version_of(member)
        if own is None:
            party = party.adding(member)
            chosen = party.members[-1].key
            names["Added"].append(party.members[-1].character.name)
        elif own.is_newer_than(member):
            if member.touched:
                names["Kept your newer"].append(own.character.name)
        elif (updated := party.updating(own.key, member)) != party:
            party = updated
            names["Updated"].append(member.character.name)
    notes = [f"{verb} {_few(those)}." for verb, those in names.items() if those]
    if theirs.party.abilities not in (party.abilities, sample_abilities()):
        party = party.but(abilities=theirs.party.abilities)
        notes.append("The abilities have new names and pairings.")
    adventure = ours.adventure
    if theirs.adventure and not _leads_to(theirs.adventure, adventure):
        adventure = theirs.adventure
        notes.append(f"Opened {adventure.hero.name}'s adventure.")
    tasks: dict[str, PreparedTask] = {one.name: one for one in (*ours.tasks, *theirs.tasks)}
    if new := [one for one in theirs.tasks if one not in ours.tasks]:
        notes.append(f"Took {counted(len(new), 'prepared task')}.")
    notice = " ".join(notes) or "Nothing in that was new."
    return ours.but(
        party=party, chosen=chosen, adventure=adventure, tasks=tuple(tasks.values()), notice=notice
    )


def _is_whole(work: Inputs) -> bool:
    """As against one piece that is brought back."""
    return len(work.party.members) > 1 or work.tab is not None


def _few(names: list[str]) -> str:
    return listed(names) if len(names) <= 3 else counted(len(names), "character")


STORED = Stored(
    "characters",
    dump,
    load,
    replacing=("delete", "leave", "keep_task", "remove_task"),
    missing=missing,
    merge=merge,
    retired=retired,
)
