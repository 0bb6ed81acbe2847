"""The builder's view: the draft, and all that the engine has to say about it."""

from typing import Any

from markupsafe import Markup

from flashpoint_engine.core.words import counted, figure, listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import scenario
from flashpoint_engine.wargame.battle.draft import Draft, Review, place_of
from flashpoint_engine.wargame.forces.roster import MOST_POINTS
from flashpoint_widgets.runtime.spec import Show, View
from flashpoint_widgets.ui import controls
from flashpoint_widgets.ui.html import RULE_NUMBER, join, rule_link, tag, with_links

from .edits import numbered
from .forces_view import catalogue, forces, marker, sentence
from .inputs import Inputs
from .table_view import table

_MOST_NAMED = 5


def _needs(draft: Draft, review: Review) -> list[Markup]:
    names = {f"objectives.{n}": each.name for n, each in enumerate(draft.objectives, 1)}
    for player, place in numbered(draft):
        pick = draft.players[player].force[place]
        names[place_of(player, place)] = f"{marker(player, place)}, {pick.name or pick.unit}"
    return [
        join(
            fault.place and tag("b", f"{names[fault.place]}. "),
            with_links(sentence(fault.text)),
            not RULE_NUMBER.search(fault.text) and join(" ", rule_link(fault.rule)),
        )
        for fault in review.faults
    ]


def _settings(rules: WargameRules, draft: Draft) -> list[controls.Control]:
    sizes = scenario.SMALLEST_TABLE, scenario.LARGEST_TABLE
    turns: dict[int | None, str] = {None: f"As the rules say: {rules.turns}"}
    turns |= {number: str(number) for number in range(1, scenario.MOST_TURNS + 1)}
    return [
        controls.text("about", "What it is about", draft.about, scenario.LONGEST_ABOUT),
        controls.stepper("table.width", "Width in inches", draft.table.width, *sizes, step=2),
        controls.stepper("table.depth", "Depth in inches", draft.table.depth, *sizes, step=2),
        controls.menu("turns", "Turns", draft.turns, turns),
    ]


def _objectives(draft: Draft) -> list[dict[str, Any]]:
    longest = scenario.LONGEST_NAME
    return [
        {
            "name": each.name,
            "controls": [
                controls.text(f"objectives.{n}.name", "Name", each.name, longest),
                controls.stepper(f"objectives.{n}.points", "Points", each.points, 0, MOST_POINTS),
            ],
        }
        for n, each in enumerate(draft.objectives)
    ]


def _clashes(draft: Draft, edition: Edition) -> str:
    names = [row.name for row in draft.clashes(edition.roster)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return f"This scenario has its own {listed(names)}, unlike yours." if names else ""


def view(inputs: Inputs, edition: Edition, _show: Show) -> View:
    draft, rules = inputs.draft, edition.rules.wargame
    review = draft.review(rules, edition.roster)
    battle = (
        f"A battle of {counted(draft.under(rules).turns, 'turn')} "
        f"for {counted(len(draft.players), 'player')}, "
        f"on a table {figure(draft.table.width)}″ by {figure(draft.table.depth)}″."
    )
    limit = draft.points_limit or 0
    return View(
        summary=f"{battle} It is {'not ready yet' if review.faults else 'ready to play'}.",
        data={
            "board": table(rules, draft, review),
            "needs": _needs(draft, review),
            "name": controls.text("name", "Name of the battle", draft.name, scenario.LONGEST_NAME),
            "limit": controls.stepper(
                "points_limit", "Points limit (0 for none)", limit, 0, MOST_POINTS, step=5
            ),
            "settings": _settings(rules, draft),
            "sides": forces(draft, review),
            "seats": len(scenario.EDGES),
            "catalogue": catalogue(review.roster),
            "clashes": _clashes(draft, edition),
            "objectives": _objectives(draft),
            "zones": join(
                f"Each shaded strip is the {figure(rules.reserves_depth)}″ by a player's edge, ",
                "where reserves arrive ",
                rule_link("W4"),
                ". Starting units line up there, unless you drag them elsewhere.",
            ),
            "scoring": join(
                "After the last turn, an objective scores for the only player who has models ",
                f"within {figure(rules.objective_reach)}″ that are not retreating ",
                rule_link("W33"),
                ".",
            ),
            "starts": [
                {"scenario": key, "name": each.name} for key, each in edition.outlines().items()
            ],
            "undo": bool(inputs.earlier),
            "notice": inputs.notice,
            "playing": inputs.playing,
        },
    )
