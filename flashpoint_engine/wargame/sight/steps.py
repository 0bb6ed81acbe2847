"""The rules of sight, put into words."""

from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted, figure, percent, signed

from ..forces.profiles import Armour, Cover
from ..rules import WargameRules
from .lines import Screen, Shares, UnitSight, armour_side, cover_from, lane_half_width, sides_facing
from .pieces import Footprint, Hull


def lane_name(rules: WargameRules) -> str:
    return "wedge" if rules.sight == "arc" else "lane"


def share_words(rules: WargameRules, share: float) -> str:
    """A share as a percentage, never rounded onto a threshold that it is not exactly on."""
    bands, points = rules.cover, round(share * 100, 5)
    thresholds = bands.light_from, bands.heavy_from, bands.hidden_above
    for threshold in thresholds:
        if 0 < abs(points - threshold) < 0.1 and 0 < share < 1:
            return f"just {'over' if points > threshold else 'under'} {figure(threshold)}%"
    return percent(share)


def cover_words(rules: WargameRules, cover: Cover) -> str:
    return "no cover" if cover == "none" else f"{cover} cover ({signed(rules.cover.bonus(cover))})"


def lane_step(rules: WargameRules, viewer: Footprint, inside: bool) -> Step:
    if rules.sight == "arc":
        shape = f"The viewer sees a forward wedge, {figure(rules.sight_arc)}° wide."
    else:
        part = "hull" if isinstance(viewer, Hull) else "base"
        shape = (
            f"The viewer's lane is {figure(2 * lane_half_width(rules, viewer))}″ wide: "
            f"its {part}, and {figure(rules.sight_margin)}″ to each side."
        )
    verdict = "is in it" if inside else "is outside it, and so cannot be seen"
    return Step("W19", f"{shape} The target {verdict}.")


def screen_steps(rules: WargameRules, hiding: Screen) -> Steps:
    steps = []
    if hiding.ignored:
        text = "The viewer looks straight over the light terrain that it touches."
        steps.append(Step("W20", text))
    covered, blocked = hiding.shares
    if not covered:
        text = f"Nothing {'else ' if hiding.ignored else ''}hides any of the target's width."
    else:
        heavy = share_words(rules, blocked) if blocked else "none"
        text = (
            f"Terrain covers {share_words(rules, covered)} of the target's width, "
            f"and heavy terrain blocks {heavy} of that width."
        )
    return (*steps, Step("W20", text))


def cover_step(rules: WargameRules, shares: Shares) -> Step:
    bands, cover = rules.cover, cover_from(rules, shares)
    light, heavy = f"{figure(bands.light_from)}%", f"{figure(bands.heavy_from)}%"
    if cover is None:
        most = figure(bands.hidden_above)
        return Step("W21", f"More than {most}% is blocked, so the target is hidden.")
    reason = {
        "heavy": f"At least {heavy} is blocked",
        "light": f"Less than {heavy} is blocked, but at least {light} is covered",
        "none": f"Less than {light} is covered",
    }[cover]
    return Step("W21", f"{reason}, so the target has {cover_words(rules, cover)}.")


def side_step(hull: Hull, shooter: Footprint, armour: Armour | None = None) -> Step:
    sides, side = sides_facing(hull, shooter), armour_side(hull, shooter, armour)
    if len(sides) > 1:
        where = f"exactly on the diagonal between the hull's {sides[0]} and {sides[1]}"
        return Step("W31", f"The viewer is {where}, so it meets the stronger: the {side} armour.")
    return Step("W31", f"The hull's diagonals put the viewer opposite its {side} armour.")


def unit_steps(rules: WargameRules, sight: UnitSight, models: int) -> Steps:
    """Why a unit of `models` gets the firers and the cover that it does."""
    if not sight.firers:
        return (Step("W21", "No model sees a target in range, so nobody can fire."),)
    covered, blocked = (share_words(rules, share) for share in sight.shares)
    firers = f"{len(sight.firers)} of {counted(models, 'model')}"
    firing = f"{firers} can see a target in range, and so may fire."
    means = (
        f"Over {counted(sight.pairs, 'pair')} of a firing model and a target that it sees, "
        f"the average is {covered} covered and {blocked} blocked."
    )
    return Step("W21", firing), Step("W21", means), cover_step(rules, sight.shares)
