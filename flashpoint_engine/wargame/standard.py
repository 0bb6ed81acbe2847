"""The standard questions of the wargame, and what is read from their answers."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from ..core.chance.trials import average
from ..core.game import Standard, StandardQuestion, posed
from ..core.measures import Measure, headline_chance
from .forces.profiles import ORDER_NAMES

RIFLE = {"shots": 2, "damage": 4, "effective_range": 12, "max_range": 24}
# Not Morale 7, the one number at which two D6 and a D12 agree.
SQUAD = {"models": 6, "hit_points": 1, "defence": 4, "morale": 6}
FIGHTER = {**SQUAD, "strikes": 2, "combat_skill": 3, "attack": 4}


def volley(
    name: str,
    kind: str = "shooting",
    *,
    distance: float = 10,
    shooter: dict[str, Any] | None = None,
    weapon: dict[str, Any] | None = None,
    **target: Any,
) -> StandardQuestion:
    """Five riflemen fire at six soldiers, unless the arguments say otherwise."""
    return posed(
        name,
        kind,
        shooter={"models": 5, "accuracy": 3, **(shooter or {})},
        weapon=RIFLE | (weapon or {}),
        distance=distance,
        target=target if kind == "vehicle" else SQUAD | target,
    )


def at_armour(name: str, damage: int, armour: int, **fields: Any) -> StandardQuestion:
    plates = dict.fromkeys(("front", "side", "rear", "top", "bottom"), armour)
    gun: dict[str, Any] = {"shooter": {"models": 1, "accuracy": 4}, "weapon": {"damage": damage}}
    return volley(name, "vehicle", **gun | fields, armour=plates, side="front", weapons=2)


def fight(name: str, defender: dict[str, Any] | None = None, **attacker: Any) -> StandardQuestion:
    return posed(name, "melee", attacker=FIGHTER | attacker, defender=FIGHTER | (defender or {}))


def _shooting() -> Iterator[StandardQuestion]:
    for defence in range(3, 9):
        yield volley(f"Rifles, Damage 4 against Defence {defence}", defence=defence)
    for accuracy in (0, 1, 5, 6):
        yield volley(f"Rifles at Accuracy {accuracy}", shooter={"accuracy": accuracy})
    for shots in (1, 2, 5, 20):
        name = f"{shots}-shot weapons at long range"
        yield volley(name, distance=20, weapon={"shots": shots})
    for cover in ("light", "heavy"):
        yield volley(f"Rifles against {cover} cover", cover=cover, defence=3)
    yield volley("Rifles against heavy cover and Defence 4", cover="heavy")
    yield volley("Rifles against a prone squad in light cover", stance="prone", cover="light")
    for stance in ("crouching", "prone"):
        yield volley(f"Rifles fired {stance}", shooter={"stance": stance})
        yield volley(f"Rifles against a {stance} squad", stance=stance)
    pinned: dict[str, Any] = {"cover": "light", "stance": "crouching", "suppressed": True}
    yield volley("Rifles against a suppressed squad crouching in cover", defence=2, **pinned)
    yield volley("Rifles against models with 2 Hit Points", hit_points=2, defence=3)
    for models in (10, 11):
        yield volley(f"Rifles against a squad of {models}", models=models, defence=3)
    yield volley("Grenades that catch 3 models", weapon={"grenade": True, "shots": 1}, in_blast=3)
    yield volley("Mortars against heavy cover", weapon={"indirect": True}, cover="heavy")
    for order, name in ORDER_NAMES.items():
        yield volley(f"Rifles fired under {name}", shooter={"order": order})
        yield volley(f"Rifles against a squad under {name}", order=order)
        gunner = {"order": order, "vehicle": True, "models": 1}
        yield volley(f"A vehicle fires under {name}", shooter=gunner, weapon={"shots": 4})
    dug_in = {"stance": "prone", "order": "mow_em_down"}
    yield volley(f"Rifles fired prone under {ORDER_NAMES['mow_em_down']}", shooter=dug_in)
    for shots in (3, 4, 11):
        name, few = f"Suppression, {shots} shots at Accuracy 2", {"models": shots, "accuracy": 2}
        yield volley(name, "suppression", shooter=few, weapon={"shots": 1})
    for damage, armour in (8, 7), (7, 7), (6, 7), (4, 7), (3, 7), (9, 10), (12, 10):
        yield at_armour(f"Cannon, Damage {damage} against Armour {armour}", damage, armour)


def _fights() -> Iterator[StandardQuestion]:
    for attack in (3, 4, 5):
        yield fight(f"Close combat, Attack {attack} against Defence 4", attack=attack)
    yield fight("Close combat between two armoured squads", {"defence": 5}, defence=5)
    for skill in (0, 1, 5, 6):
        yield fight(f"Close combat at Combat Skill {skill}", combat_skill=skill)
    yield fight("Close combat against models with 2 Hit Points", {"hit_points": 2}, attack=5)
    for order, name in ORDER_NAMES.items():
        yield fight(f"Close combat under {name}", order=order)
        foe = {"defence": 6, "attack": 2}
        yield fight(f"Close combat under {name} against tough, feeble foes", foe, order=order)
    for morale in (5, 7, 10):
        yield posed(f"Morale test at {morale}", "morale", morale=morale)


def _sight() -> Iterator[StandardQuestion]:
    def look(name: str, x: float, y: float, *terrain: object) -> StandardQuestion:
        viewer = {"x": 0, "y": 0, "radius": 0.5, "facing": 0}
        target = {"x": x, "y": y, "radius": 0.5}
        return posed(name, "sight", viewer=viewer, target=target, terrain=terrain)

    for x, y in (12, 1.5), (12, 2.9), (12, 3.1), (12, 3.5), (12, 12), (12, 14), (2, 2.9):
        yield look(f"A target {x} ahead and {y} to one side", x, y)
    for cover, shares in ("light", (7, 12)), ("heavy", (47, 52, 87, 92)):
        for share in shares:
            # The wall's near face is half way, so its shadow there is twice as wide.
            edge = (share / 100 - 0.5) / 2
            wall = {"cover": cover, "points": [(6, -3), (6.01, -3), (6.01, edge), (6, edge)]}
            yield look(f"A target {share}% behind {cover} terrain", 12, 0, wall)


def _losses(key: str, label: str, side: str) -> Measure:
    models = attrgetter(f"{side}.models")
    return Measure(key, label, "number", lambda a: average(getattr(a, key)), True, models)


STANDARD = Standard(
    questions=(*_shooting(), *_fights(), *_sight()),
    headings={
        "shooting": "Shooting",
        "suppression": "Suppression",
        "vehicle": "Shooting at vehicles",
        "melee": "Close combat",
        "morale": "Morale",
        "sight": "Sight and cover",
    },
    measures={
        "shooting": (
            _losses("casualties", "Average casualties", "target"),
            headline_chance("retreat", "Target retreats"),
        ),
        "suppression": (headline_chance("suppressed", "Target is suppressed"),),
        "vehicle": (
            headline_chance("wrecked", "Wrecked"),
            headline_chance("immobilised", "Immobilised"),
            Measure("unharmed", "Unharmed", "chance", attrgetter("detail.unharmed"), headline=True),
        ),
        "melee": (
            _losses("defender_casualties", "Average defenders lost", "defender"),
            _losses("attacker_casualties", "Average attackers lost", "attacker"),
            headline_chance("defender_retreats", "Defenders retreat"),
            headline_chance("attacker_retreats", "Attackers retreat"),
        ),
        "morale": (headline_chance("holds", "Holds"),),
        "sight": (
            Measure("visible", "In sight", "word", attrgetter("visible"), headline=True),
            Measure("cover", "Cover", "word", attrgetter("cover"), headline=True),
        ),
    },
    # These decide where models stand, and how long a game lasts. A question is given that.
    unmeasured=(
        "wargame.turns",
        "wargame.initiative",
        "wargame.reserves_*",
        "wargame.*speed",
        "wargame.orders.*.may_move",
        "wargame.coherency",
        "wargame.*_reach",
        "wargame.blast_radius",
        "wargame.base_size",
    ),
)
