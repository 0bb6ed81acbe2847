"""The standard questions: enough that a change to any setting which bears on the odds shows."""

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from itertools import product
from typing import Any

from ..challenge import ACTIONS
from ..challenge.rules import Ratings
from ..mishaps.rules import AdvantageSteps, Levels
from ..questions import KINDS, Question
from ..rules import BOOK_RULES, Rules
from ..wargame.forces.profiles import ORDER_NAMES
from .probes import Probe

PARTY = 4
ROUNDS = 3
RIFLE = {"shots": 2, "damage": 4, "effective_range": 12, "max_range": 24}
# Not Morale 7, the one number at which two D6 and a D12 agree.
SQUAD = {"models": 6, "hit_points": 1, "defence": 4, "morale": 6}
FIGHTER = {**SQUAD, "strikes": 2, "combat_skill": 3, "attack": 4}

# These decide where models stand, and how long a game or a pool lasts. A question is given that.
_UNMEASURED = (
    "mishaps.grit.pool",
    "wargame.turns",
    "wargame.initiative",
    "wargame.reserves_*",
    "wargame.*speed",
    "wargame.orders.*.may_move",
    "wargame.coherency",
    "wargame.*_reach",
    "wargame.blast_radius",
    "wargame.base_size",
)


def is_measured(key: str) -> bool:
    """Whether any question can show the effect of this setting."""
    return not any(fnmatchcase(key, pattern) for pattern in _UNMEASURED)


def probe(name: str, kind: str, **fields: Any) -> Probe:
    """A field may be a function of the game's rules."""
    game = KINDS[kind][0]

    def pose(rules: Rules) -> Question:
        own = getattr(rules, game)
        given = {key: value(own) if callable(value) else value for key, value in fields.items()}
        return Question.read({"kind": kind, "name": name, **given})

    return Probe(name, game, pose)


def _setting(table: str, name: str) -> Callable[[Any], Any]:
    return lambda rules: getattr(getattr(rules, table), name)


def scene(name: str, rating: str = "moderate", **fields: Any) -> Probe:
    usual = {"pcs": PARTY, "rounds": ROUNDS, "rating": _setting("ratings", rating)}
    return probe(name, "challenge", **usual | fields)


def volley(
    name: str,
    kind: str = "shooting",
    *,
    distance: float = 10,
    shooter: dict[str, Any] | None = None,
    weapon: dict[str, Any] | None = None,
    **target: Any,
) -> Probe:
    """Five riflemen fire at six soldiers, unless the arguments say otherwise."""
    return probe(
        name,
        kind,
        shooter={"models": 5, "accuracy": 3, **(shooter or {})},
        weapon=RIFLE | (weapon or {}),
        distance=distance,
        target=target if kind == "vehicle" else SQUAD | target,
    )


def at_armour(name: str, damage: int, armour: int, **fields: Any) -> Probe:
    plates = dict.fromkeys(("front", "side", "rear", "top", "bottom"), armour)
    gun: dict[str, Any] = {"shooter": {"models": 1, "accuracy": 4}, "weapon": {"damage": damage}}
    return volley(name, "vehicle", **gun | fields, armour=plates, side="front", weapons=2)


def fight(name: str, defender: dict[str, Any] | None = None, **attacker: Any) -> Probe:
    return probe(name, "melee", attacker=FIGHTER | attacker, defender=FIGHTER | (defender or {}))


def exchange(name: str, party: str, opposition: str, lead: object, **fields: Any) -> Probe:
    actions = {"party_action": party, "opposition_action": opposition, "bonus": "deal"}
    return probe(name, "exchange", **actions | fields, party_total=lead, opposition_total=0)


def _challenges() -> Iterator[Probe]:
    for rating in Ratings.model_fields:
        yield scene(f"{rating.title()} scene, {ROUNDS} rounds", rating)
    yield scene("Moderate scene, shortest usual length", rounds=_setting("usual_rounds", "fewest"))
    yield scene("Moderate scene, longest usual length", rounds=_setting("usual_rounds", "most"))
    yield scene("Moderate scene, 6 rounds", rounds=6)
    yield scene("Moderate scene, one character", pcs=1)
    yield scene("Severe scene, party at +4", "severe", party_modifier=4)
    yield scene("Low scene, opposition at +4", "low", opposition_modifier=4)
    plans: dict[str, Any] = {
        "party_plan": ["fortify"] * ROUNDS,
        "opposition_plan": ["advance"] * ROUNDS,
    }
    yield scene("Moderate scene, always Fortify against always Advance", **plans)
    for winner, loser in product(ACTIONS, ACTIONS):
        yield exchange(f"Party's {winner.title()} beats {loser.title()}", winner, loser, 1)
    yield exchange("Party's Advance beats Advance by 10", "advance", "advance", 10)
    for bonus in ("heal", "deal"):
        name = f"Party's Fortify beats Advance by 10, hoping to {bonus}"
        yield exchange(name, "fortify", "advance", 10, bonus=bonus)
    for party, opposition in ("fortify", "fortify"), ("fortify", "advance"), ("advance", "subvert"):
        yield exchange(f"{party.title()} ties with {opposition.title()}", party, opposition, 0)


def _mishaps() -> Iterator[Probe]:
    def attempt(name: str, challenge: int, **actor: Any) -> Probe:
        return probe(f"{name}, Challenge {challenge}", "attempt", challenge=challenge, **actor)

    yield attempt("Derived from Scores 5 and 6", 6, primaries=(5, 6))
    for end, challenge in ("lowest", 2), ("highest", 16):
        yield attempt(f"A player's {end} Score", challenge, score=_setting("player_scores", end))
    for level in Levels.model_fields:
        start = getattr(BOOK_RULES.mishaps.levels, level)
        yield attempt(f"Score {start}", start, score=start)
        yield attempt(f"Score {start - 1}", start, score=start - 1)
    for step in AdvantageSteps.model_fields:
        sizes = lambda rules, step=step: [getattr(rules.advantage_steps, step)]  # noqa: E731
        yield attempt(f"Score 5 with the {step} size of Advantage", 8, score=5, advantages=sizes)
    yield attempt("Score 5 with Advantages of +1 and +3", 9, score=5, advantages=(1, 3))
    yield attempt("Score 5 with an Upshift", 10, score=5, upshifts=1)
    yield attempt("Score 10 with a Downshift", 5, score=10, downshifts=1)
    yield attempt("Score 6 with an Upshift and a Downshift", 7, score=6, upshifts=1, downshifts=1)
    yield attempt("Score 5 buying two Upshifts", 20, score=5, grit=_setting("grit", "two_upshifts"))
    six = {"score": 6}
    yield probe("Contest of 6 against 6", "contest", initiator=six, defender=six)
    lifted = {"score": 4, "upshifts": 1}
    yield probe("Contest of 4 with an Upshift against 6", "contest", initiator=lifted, defender=six)


def _shooting() -> Iterator[Probe]:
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


def _fights() -> Iterator[Probe]:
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
        yield probe(f"Morale test at {morale}", "morale", morale=morale)


def _sight() -> Iterator[Probe]:
    def look(name: str, x: float, y: float, *terrain: object) -> Probe:
        viewer = {"x": 0, "y": 0, "radius": 0.5, "facing": 0}
        target = {"x": x, "y": y, "radius": 0.5}
        return probe(name, "sight", viewer=viewer, target=target, terrain=terrain)

    for x, y in (12, 1.5), (12, 2.9), (12, 3.1), (12, 3.5), (12, 12), (12, 14), (2, 2.9):
        yield look(f"A target {x} ahead and {y} to one side", x, y)
    for cover, shares in ("light", (7, 12)), ("heavy", (47, 52, 87, 92)):
        for share in shares:
            # The wall's near face is half way, so its shadow there is twice as wide.
            edge = (share / 100 - 0.5) / 2
            wall = {"cover": cover, "points": [(6, -3), (6.01, -3), (6.01, edge), (6, edge)]}
            yield look(f"A target {share}% behind {cover} terrain", 12, 0, wall)


@cache
def standard_questions() -> tuple[Probe, ...]:
    """All three games' questions, each with a name of its own."""
    return (*_challenges(), *_mishaps(), *_shooting(), *_fights(), *_sight())
