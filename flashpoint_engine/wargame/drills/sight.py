"""Questions on sight and cover."""

from collections.abc import Iterable

from flashpoint_engine.core.problems import Draw, Problem, amounts, mixed, one_of
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import inches, listed, signed

from ..combat.firing import cover_bonus
from ..forces.profiles import Cover, Stance
from ..rules import WargameRules
from ..sight.lines import in_lane
from ..sight.pieces import Base
from ..sight.question import look
from ..sight.steps import lane_name, lane_step, share_words
from .diagram import Diagram, Wall

_TOO_CLOSE_TO_CALL = 8
"""Percentage points from a threshold, within which a share is given as well as drawn."""


def _only(letters: Iterable[str]) -> str:
    seen = sorted(letters)
    return {0: "None of them", 3: "All three"}.get(len(seen), f"{listed(seen)} only")


def lane(rules: WargameRules, draw: Draw) -> Problem:
    radius, side = rules.base_size / 2, draw.pick((1, -1))
    spots = (
        (draw.between(7, 9), side * draw.between(0, 2)),
        (draw.between(5, 8), -side * draw.pick((2, 4, 4))),
        draw.pick(((-2, 0), (-2, side), (1, 2 * side), (2, -4 * side))),
    )
    offsets = dict(zip("ABC", draw.shuffled(spots), strict=True))
    viewer = Base(4, 5, radius, 0)
    targets = {k: Base(viewer.x + x, viewer.y + y, radius, 180) for k, (x, y) in offsets.items()}

    def seen_under(reading: WargameRules) -> list[str]:
        return [letter for letter, target in targets.items() if in_lane(reading, viewer, target)]

    seen = seen_under(rules)
    slips = (
        seen_under(rules.but(sight="arc" if rules.sight == "lane" else "lane")),
        [letter for letter, (ahead, _) in offsets.items() if ahead > 0],
        seen_under(rules.but(sight_margin=0)),
        *("ABC", "A", "B", "C"),
    )
    places = {
        letter: f"{inches(abs(x))} {'ahead' if x > 0 else 'behind'} and {inches(abs(y))} aside"
        for letter, (x, y) in offsets.items()
    }
    shape = lane_step(rules, viewer, True).text.split(". ")[0]
    verdicts = (
        Step("W19", f"{k}, {place}, is {'in' if k in seen else 'outside'} the {lane_name(rules)}.")
        for k, place in places.items()
    )
    told = listed(f"{letter} is {place}" for letter, place in places.items())
    return Problem(
        "The blue model faces along its arrow. Which enemies can it see?",
        {"Scale": f"1″ squares, and {inches(rules.base_size)} bases"},
        mixed(draw, *map(_only, (seen, *slips))),
        (Step("W19", f"{shape}."), *verdicts),
        Diagram(15, 10, viewer, targets, f"From centre to centre, {told}."),
    )


def _behind_wall(rules: WargameRules, draw: Draw, *, heavy: bool) -> Problem:
    # Drawn in bases, so that the picture is the same whatever size they are.
    size, share = rules.base_size, draw.pick((0.3, 0.7, 1.2))
    viewer, target = (Base(x * size, 1.5 * size, size / 2, f) for x, f in ((1, 0), (6, 180)))
    own = not heavy and draw.pick((True, False, False))
    if own:
        wall = Wall(1.65 * size, viewer.y, 2.4 * size, 0.3 * size, heavy)
    else:
        y = viewer.y + draw.pick((1, -1)) * (0.6 + 0.75 * (0.5 - share)) * size
        wall = Wall(4.75 * size, y, 1.2 * size, 0.3 * size, heavy)
    answer = look(rules, viewer, target, [wall.obstacle()])
    bands, hidden = rules.cover, f"{share_words(rules, answer.covered)} of the target's width"
    facts = {"Terrain": "A high wall (heavy)" if heavy else "A low wall (light)"}
    edges = bands.light_from, bands.heavy_from, bands.hidden_above
    if own:
        facts["Viewer"] = "Its base touches the wall"
    elif any(abs(100 * answer.covered - edge) < _TOO_CLOSE_TO_CALL for edge in edges):
        facts["Behind it"] = hidden
    where = "runs right across the viewer's front" if own else f"hides {hidden}"
    return Problem(
        "The blue model looks at the orange one. What cover does the target have?",
        facts,
        one_of(
            answer.cover,
            {
                "none": "No cover",
                "light": "Light cover",
                "heavy": "Heavy cover",
                None: "It cannot be seen at all",
            },
        ),
        answer.steps,
        Diagram(7 * size, 3 * size, viewer, {"": target}, f"The wall {where}.", (wall,)),
    )


def high_wall(rules: WargameRules, draw: Draw) -> Problem:
    return _behind_wall(rules, draw, heavy=True)


def low_wall(rules: WargameRules, draw: Draw) -> Problem:
    return _behind_wall(rules, draw, heavy=False)


def stacking(rules: WargameRules, draw: Draw) -> Problem:
    covers: tuple[Cover, ...] = "light", "heavy"
    stances: tuple[Stance, ...] = "crouching", "prone"
    cover, stance, pinned = draw.pick(covers), draw.pick(stances), draw.pick((True, False))
    bonus, steps = cover_bonus(rules, cover, stance, suppressed=pinned)
    slips = (
        cover_bonus(rules.but(cover_stacking=way), cover, stance, suppressed=pinned)[0]
        for way in ("all_add", "best_only", "stance_adds")
    )
    return Problem(
        "How much does cover add to the squad's Defence against a rifle?",
        {
            "Terrain": f"{cover.capitalize()} cover",
            "Squad": stance.capitalize() + (", and suppressed" if pinned else ""),
        },
        amounts(draw, bonus, *slips, words=signed),
        steps or (Step("W21", "Under these rules, none of that adds anything."),),
    )


DRILLS = {"wargame-sight": (lane, high_wall, low_wall, stacking)}
