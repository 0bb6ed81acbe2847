"""What a trait can do. Each kind of effect is a field of `Effect` and a row of `KINDS`.

The editor's menus, the checks and the wording all come from these two.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from flashpoint_engine.core.model import Number, Whole
from flashpoint_engine.core.words import counted, listed, signed

from ..forces.profiles import LARGEST_DIE
from .conditions import When
from .parts import Sparse, part

SAVE_DIE = 6
MOST_EXTRA = 10
"""Extra hits or extra wounds from one effect."""

RollName = Literal["hit", "wound", "morale", "reserves"]
Ignored = Literal["cover", "long_range", "moving", "suppression", "terrain", "saves", "morale"]
Use = Literal[
    "shoot", "strike", "shot at", "struck", "morale", "move", "charge", "retreat", "reserves"
]
"""What a unit is doing, or having done to it, when an effect can work for it."""

_ATTACKS: tuple[Use, ...] = ("shoot", "strike")
_DEFENDS: tuple[Use, ...] = ("shot at", "struck")
_MOVES: tuple[Use, ...] = ("move", "charge", "retreat")


def _stat(title: str, most: int = 20, control: Literal["whole", "inches"] = "whole") -> Any:
    return part(title, control, low=-most, high=most, default=0)


class Stats(Sparse):
    """What `add` adds to each stat."""

    speed: Whole = _stat("Speed")
    accuracy: Whole = _stat("Accuracy")
    combat_skill: Whole = _stat("Combat Skill")
    strikes: Whole = _stat("Strikes")
    attack: Whole = _stat("Attack")
    defence: Whole = _stat("Defence")
    armour: Whole = _stat("Armour")
    morale: Whole = _stat("Morale")
    shots: Whole = _stat("shots")
    damage: Whole = _stat("Damage")
    effective_range: Number = _stat("effective range", 100, "inches")
    max_range: Number = _stat("maximum range", 100, "inches")
    charge: Number = _stat("charge reach", 100, "inches")
    vehicle_roll: Whole = _stat("on the vehicle damage roll", 7)


_STAT_USES: Mapping[str, tuple[Use, ...]] = dict.fromkeys(Stats.model_fields, ("shoot",)) | {
    "speed": _MOVES,
    "combat_skill": ("strike",),
    "strikes": ("strike",),
    "attack": ("strike",),
    "defence": _DEFENDS,
    "armour": ("shot at",),
    "morale": ("morale",),
    "charge": ("charge",),
}
_ROLL_USES: Mapping[RollName | None, tuple[Use, ...]] = {
    "hit": _ATTACKS,
    "wound": _ATTACKS,
    "morale": ("morale",),
    "reserves": ("reserves",),
}
_IGNORED: Mapping[Ignored, tuple[str, tuple[Use, ...]]] = {
    "cover": ("the target's cover", ("shoot",)),
    "long_range": ("the penalties for long range", ("shoot",)),
    "moving": ("the bar on firing a Heavy weapon after a move", ("shoot",)),
    "suppression": ("suppression", ("shot at",)),
    "terrain": ("terrain when moving", _MOVES),
    "saves": ("the target's saves", _ATTACKS),
    "morale": ("Morale tests", ("morale",)),
}

_Faces = Annotated[
    tuple[Annotated[Whole, Field(ge=1, le=LARGEST_DIE)], ...],
    Field(min_length=1, max_length=LARGEST_DIE),
    AfterValidator(lambda faces: tuple(sorted(set(faces)))),
]
_Ignores = Annotated[
    tuple[Ignored, ...],
    Field(min_length=1, max_length=len(_IGNORED)),
    AfterValidator(lambda names: tuple(name for name in _IGNORED if name in names)),
]


class Effect(Sparse):
    """One thing that a trait does. It has exactly one of the keys of `KINDS`.

    >>> Effect.read({"roll": "hit", "reroll": "failures", "when": {"range": "long"}}).words
    'When shooting at long range, re-roll failed hits.'
    """

    on: Literal["bearer", "enemy"] = part(
        "Works for", "one", {"bearer": "its bearer", "enemy": "the enemy"}, default="bearer"
    )
    add: Stats | None = part("Stats", "stats")
    roll: RollName | None = part(
        "Roll",
        "one",
        {
            "hit": "hits",
            "wound": "wounds",
            "morale": "Morale tests",
            "reserves": "rolls for reserves",
        },
    )
    reroll: Literal["failures", "successes"] | None = part(
        "Dice to re-roll", "one", {"failures": "failed", "successes": "successful"}
    )
    extra_hits: Whole | None = part("Extra hits", "whole", low=1, high=MOST_EXTRA)
    auto_wound: Literal[True] | None = part("Wounds with no roll", "yes")
    extra_wounds: Whole | None = part("Extra wounds", "whole", low=1, high=MOST_EXTRA)
    save: Whole | None = part("Saves on", "whole", low=1, high=SAVE_DIE)
    ignore: _Ignores | None = part(
        "Ignores", "several", {name: words for name, (words, _) in _IGNORED.items()}
    )
    faces: _Faces | None = part("Faces", "faces")
    when: When = When.model_construct()

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        given = self.given()
        kinds = [key for key in KINDS if key in given]
        if len(kinds) != 1:
            has = f", and this has {listed(kinds)}" if kinds else ""
            raise ValueError(f"an effect has exactly one of {listed(KINDS, 'or')}{has}")
        kind = self.kind
        for key in kind.needs:
            if key not in given:
                allowed = ", ".join(self.parts()[key].options)
                raise ValueError(f"{key}: is missing; {kind.key} needs one of {allowed}")
        takes = ["on", "when", *kind.needs, *(["faces"] if kind.die(self) else [])]
        for key in sorted(given.keys() - {kind.key, *takes}):
            what = "a Morale test's re-roll" if self.reroll else kind.key
            raise ValueError(f"{key}: does not go with {what}, which takes {listed(takes)}")
        if self.add and not self.add.given():
            raise ValueError(f"add: give a number other than 0 for {listed(_STAT_USES, 'or')}")
        if self.when.range and self.add and (self.add.effective_range or self.add.max_range):
            raise ValueError("when.range: cannot decide a change to a range; use within")
        return self

    @property
    def kind(self) -> "Kind":
        return next(kind for key, kind in KINDS.items() if getattr(self, key) is not None)

    @property
    def uses(self) -> frozenset[Use]:
        """When it can work, for the unit that it works for."""
        return frozenset(self.kind.uses(self))

    @property
    def deed(self) -> str:
        """What it does, without its conditions: "re-roll failed hits"."""
        return self.kind.words(self)

    @property
    def words(self) -> str:
        """The whole effect as one sentence."""
        roles = {None if u not in _ATTACKS + _DEFENDS else u in _ATTACKS for u in self.uses}
        attacking = roles.pop() if len(roles) == 1 else None
        if attacking is not None and self.on == "enemy":
            attacking = not attacking
        text = ", ".join(filter(None, (self.when.words(attacking), self.deed)))
        return f"{text[0].upper()}{text[1:]}."


@dataclass(frozen=True, kw_only=True)
class Kind:
    """One kind of effect."""

    key: str
    """The field of `Effect` that marks it."""
    title: str
    example: Mapping[str, object]
    """An effect of this kind for an editor to start from."""
    words: Callable[[Effect], str]
    uses: Callable[[Effect], tuple[Use, ...]]
    needs: tuple[str, ...] = ()
    """The other fields that it must have."""
    die: Callable[[Effect], RollName | None] = lambda effect: None
    """The roll that its `faces` are read on. With none, it takes no `faces`."""
    against_vehicles: Callable[[Effect], bool] = lambda effect: False


def _does(effect: Effect, verb: str) -> str:
    return f"the enemy {verb}s" if effect.on == "enemy" else verb


def _each(effect: Effect, noun: str) -> str:
    whose = "each enemy" if effect.on == "enemy" else "each"
    return f"{whose} {noun}{_showing(effect, 'on a')}"


def _showing(effect: Effect, lead: str) -> str:
    return f" {lead} {listed(map(str, effect.faces), 'or')}" if effect.faces else ""


def _add_words(effect: Effect) -> str:
    parts, amounts = Stats.parts(), (effect.add or Stats()).given()
    changes = listed(
        f"{signed(amount)}{'″' * (parts[stat].control == 'inches')} "
        + ("shot" if stat == "shots" and abs(amount) == 1 else parts[stat].title)
        for stat, amount in amounts.items()
    )
    return f"{'the enemy has' if effect.on == 'enemy' else 'it has'} {changes}"


def _reroll_words(effect: Effect) -> str:
    parts = Effect.parts()
    dice = f"{parts['reroll'].options[effect.reroll]} {parts['roll'].options[effect.roll]}"
    return f"{_does(effect, 're-roll')} {dice}{_showing(effect, 'that show a')}"


def _save_words(effect: Effect) -> str:
    roll = "6" if effect.save == SAVE_DIE else f"{effect.save} or higher"
    return f"{_does(effect, 'ignore')} each wound suffered on a D6 roll of {roll}"


KINDS: Mapping[str, Kind] = {
    kind.key: kind
    for kind in (
        Kind(
            key="add",
            title="Change a stat",
            example={"add": {"accuracy": 1}},
            words=_add_words,
            uses=lambda e: tuple(
                u for stat in (e.add or Stats()).given() for u in _STAT_USES[stat]
            ),
            against_vehicles=lambda e: True,
        ),
        Kind(
            key="reroll",
            title="Re-roll dice",
            example={"roll": "hit", "reroll": "failures"},
            words=_reroll_words,
            uses=lambda e: _ROLL_USES[e.roll],
            needs=("roll",),
            die=lambda e: None if e.roll == "morale" else e.roll,
            against_vehicles=lambda e: e.roll == "hit",
        ),
        Kind(
            key="extra_hits",
            title="Score extra hits",
            example={"extra_hits": 1, "faces": [1]},
            words=lambda e: f"{_each(e, 'hit')} scores {counted(e.extra_hits or 0, 'more hit')}",
            uses=lambda e: _ATTACKS,
            die=lambda e: "hit",
            against_vehicles=lambda e: True,
        ),
        Kind(
            key="auto_wound",
            title="Wound with no roll",
            example={"auto_wound": True, "faces": [1]},
            words=lambda e: f"{_each(e, 'hit')} wounds with no roll",
            uses=lambda e: _ATTACKS,
            die=lambda e: "hit",
        ),
        Kind(
            key="extra_wounds",
            title="Deal extra wounds",
            example={"extra_wounds": 1},
            words=lambda e: f"{_each(e, 'wound')} counts as {1 + (e.extra_wounds or 0)} wounds",
            uses=lambda e: _ATTACKS,
            die=lambda e: "wound",
        ),
        Kind(
            key="save",
            title="Save against wounds",
            example={"save": 5},
            words=_save_words,
            uses=lambda e: _DEFENDS,
        ),
        Kind(
            key="ignore",
            title="Ignore a rule",
            example={"ignore": ["cover"]},
            words=lambda e: (
                f"{_does(e, 'ignore')} {listed(_IGNORED[n][0] for n in e.ignore or ())}"
            ),
            uses=lambda e: tuple(use for name in e.ignore or () for use in _IGNORED[name][1]),
            against_vehicles=lambda e: True,
        ),
    )
}
