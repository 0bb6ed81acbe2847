"""The steps of a scene, in words for a new player."""

from fractions import Fraction

from ..core.steps import Step, Steps
from ..core.words import counted, figure, listed, percent, signed
from .exchange import Effect, bonus_options, check_ways, judge, winner_first
from .rules import Action, Cell, ChallengeRules
from .scene import COST_MEANINGS, SIDES, Ending, Scene, Side, is_out, opposition_disposition
from .solver import Mix
from .tree import Odds


def other(side: Side) -> Side:
    return "opposition" if side == "party" else "party"


def cell_parts(cell: Cell | Effect) -> list[str]:
    """A cell as the matrix prints it: ["deal 2", "take 1"]."""
    return [f"{part} {n}" for part in ("heal", "deal", "take") if (n := getattr(cell, part))]


def change_words(change: int) -> str:
    """A verb for one side's change: "gains 1", "loses 2"."""
    if change == 0:
        return "is unchanged"
    return f"{'gains' if change > 0 else 'loses'} {abs(change)}"


def mix_words(mix: Mix) -> str:
    """A mix in prose: "Advance 50% and Subvert 50%"."""
    return listed(f"{action.title()} {percent(share)}" for action, share in mix.items() if share)


def opening_steps(rules: ChallengeRules, pcs: int, scene: Scene) -> Steps:
    base = opposition_disposition(rules, pcs)
    rating = scene.opposition_start - base
    whose = "the party's" if rules.opposition_starts == "with_party" else "its own"
    names = [name for name, value in rules.ratings if value == rating]
    named = f" ({names[0]})" if names else ""
    return (
        Step(
            "C2",
            f"The party starts with {scene.party_start} Disposition: {rules.base_disposition}, "
            f"plus {scene.party_start - rules.base_disposition} for {counted(pcs, 'character')}.",
        ),
        Step(
            "C3",
            f"The opposition starts with {scene.opposition_start}: {whose} "
            f"{base}, with a Challenge Rating of {signed(rating)}{named}.",
        ),
        Step("C4", f"The scene lasts {counted(scene.rounds_left, 'round')} at most."),
    )


def check_steps(rules: ChallengeRules, scene: Scene) -> Steps:
    ways = check_ways(rules, scene.party_modifier, scene.opposition_modifier)

    def chance(winner: Side | None, only_critical: bool = False) -> str:
        met = (n for c, n in ways.items() if c.winner == winner and c.critical >= only_critical)
        return percent(Fraction(sum(met), sum(ways.values())))

    def dice(modifier: int) -> str:
        return f"d{rules.check_die}{signed(modifier) if modifier else ''}"

    return (
        Step(
            "C6",
            f"Rolling {dice(scene.party_modifier)} against {dice(scene.opposition_modifier)}, the "
            f"party wins {chance('party')} of checks, ties {chance(None)} and loses "
            f"{chance('opposition')}.",
        ),
        Step(
            "C8",
            f"A check is a critical for the party {chance('party', True)} of the time, and for "
            f"the opposition {chance('opposition', True)}.",
        ),
    )


def odds_steps(rules: ChallengeRules, odds: Odds[float] | Odds[Fraction]) -> Steps:
    level = "is a draw" if rules.level_finish == "draw" else f"goes to the {rules.level_finish}"
    steps = [
        Step(
            "C11",
            f"The higher Disposition at the end wins, and a level finish {level}. The party's "
            f"chance of winning is {percent(odds.win)}.",
        )
    ]
    if odds.party_costs:
        costs = listed(f"{cost.title()} {percent(p)}" for cost, p in odds.party_costs.items())
        steps.append(Step("C12", f"By what the win costs, that chance splits into {costs}."))
    return tuple(steps)


def exchange_steps(
    rules: ChallengeRules, actions: tuple[Action, Action], totals: tuple[int, int], effect: Effect
) -> Steps:
    """Actions and totals are the party's and then the opposition's."""
    check = judge(rules, *totals)
    party, opposition = (action.title() for action in actions)
    steps = [Step("C5", f"The party reveals {party}, and the opposition reveals {opposition}.")]
    high, low = figure(max(totals)), figure(min(totals))
    if check.winner is None:
        who = ("Neither side", "Only one side", "Each side")[actions.count("fortify")]
        change = effect.party_change
        result = f"each {change_words(change)}" if change else "nothing happens"
        steps.append(Step("C6", f"Both totals are {high}, so the check is tied."))
        return (*steps, Step("C9", f"{who} chose Fortify, so {result}."))

    row, column = winner_first(*actions, check.winner)
    cell = rules.matrix.cell(row, column)
    steps += [
        Step("C6", f"The {check.winner} wins the check, {high} against {low}."),
        Step(
            "C7",
            f"{row.title()} winning against {column.title()} reads "
            f"“{', '.join(cell_parts(cell)) or 'no effect'}” for the {check.winner}.",
        ),
    ]
    if check.critical:
        text = (
            f"Winning by {max(totals) - min(totals)} is a critical, which needs "
            f"{rules.critical_margin} or more."
        )
        if effect.bonus:
            picked = len(bonus_options(rules, *actions, check)) > 1
            verb = f"The {check.winner} chooses to add" if picked else "It adds"
            text += f" {verb} {rules.critical_extra} to {effect.bonus}."
        steps.append(Step("C8", text))
        loser = other(check.winner)
        if effect.take < cell.take:
            text = f"The critical also spares the {check.winner}, who takes {effect.take}"
            steps.append(Step("C8", f"{text} in place of {cell.take}."))
        if rules.critical_loser == "takes_more" and rules.critical_penalty:
            steps.append(Step("C8", f"The {loser} also loses {rules.critical_penalty} more."))
    return (*steps, Step("C10", f"In all, {net_words(effect)}."))


def net_words(effect: Effect) -> str:
    return (
        f"the party {change_words(effect.party_change)} and the opposition "
        f"{change_words(effect.opposition_change)}"
    )


def applied_steps(
    before: Scene, after: Scene, changes: tuple[int, int], *, only_cut_short: bool = False
) -> Steps:
    """How each Disposition moved, and why if it stopped short."""
    steps = []
    for side, change in zip(SIDES, changes, strict=True):
        old, new = getattr(before, side), getattr(after, side)
        text = f"The {side} " + (f"goes from {old} to {new}" if new != old else f"stays at {old}")
        if new < old + change:
            text += ", as healing stops at its starting value"
        elif new > old + change:
            text += f", as Disposition stops at {new}"
        if new != old + change or (change and not only_cut_short):
            steps.append(Step("C10", f"{text}."))
    return tuple(steps)


def ending_steps(scene: Scene, end: Ending) -> Steps:
    out = [side for side in SIDES if is_out(getattr(scene, side))]
    why = ("The rounds are used up", f"The {''.join(out)} is at 0", "Both sides are at 0")[len(out)]
    steps = [Step("C11", f"{why}, so the scene ends.")]
    if end.cost is None:
        return (*steps, Step("C11", f"At {scene.party} each it is a draw: the sides compromise."))
    left, start = getattr(scene, end.result), getattr(scene, f"{end.result}_start")
    if scene.party == scene.opposition:
        won = f"The sides are level at {left}, and a level finish goes to the {end.result}."
    else:
        won = f"The {end.result} wins its goal, {left} to {min(scene.party, scene.opposition)}."
    cost = (
        f"The {end.result} has {left} left of the {start} it started with, so the cost is "
        f"{end.cost.title()}: {COST_MEANINGS[end.cost]}."
    )
    return (*steps, Step("C11", won), Step("C12", cost))
