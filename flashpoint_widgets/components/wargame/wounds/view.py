"""The whole view: controls from `panel`, and figures from the mode's report."""

from typing import Any

from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.combat.vehicles import side_met
from flashpoint_widgets.runtime.spec import Show, Spec, View
from flashpoint_widgets.ui.controls import choice

from . import actions, drawings, fire, traits
from .inputs import WoundsInputs
from .matchup import Matchup, matchup_of
from .melee import melee
from .panel import panel, spare_slot
from .question import question

_REPORTS = {
    "shooting": fire.shooting,
    "grenade": fire.shooting,
    "suppression": fire.suppression,
    "vehicle": fire.vehicle,
    "melee": melee,
}
_CHARTS = {"exactly": "Exactly", "at_least": "At least"}
_GROUPS = (
    "weapon",
    "attacker_more",
    "situation",
    "target_more",
    "attacker_traits",
    "target_traits",
)
_DRAWINGS = ("needs", "funnel", "chart", "range", "squad", "armour")
_BUTTONS = ("roll", "swap", "extra_weapons")


def view(inputs: WoundsInputs, edition: Edition, show: Show) -> View:
    tried = traits.with_samples_tried(inputs, edition)
    matchup = matchup_of(inputs, tried.fielded)
    report = _REPORTS[inputs.mode](tried.rules.wargame, matchup)
    firing = inputs.mode != "melee"
    controls = panel(matchup, edition)
    for group, role in (("attacker_traits", "attacker"), ("target_traits", inputs.target_path)):
        if group in show:
            controls[group] = traits.switches(matchup, edition, role)
    if report.charts:
        controls["chart"] = [choice("chart", "Show each chance as", inputs.chart, _CHARTS)]
    drawn = {
        "needs": report.needs,
        "funnel": report.funnels,
        "chart": report.charts,
        "squad": report.squads,
        "range": [drawings.ranges(matchup)] if firing else [],
    }
    extras = [each.slot for each in matchup.weapons[1:]] if firing else []
    data: dict[str, Any] = {
        **{part: list(pieces) if part in show else [] for part, pieces in drawn.items()},
        "titles": ["Attacker", "Target"] if firing else ["Attackers", "Defenders"],
        "extras": [
            {"slot": slot, "basics": controls.pop(slot), "details": controls.pop(f"{slot}_more")}
            for slot in extras
            if "extra_weapons" in show
        ],
        "spare": spare_slot(matchup) if "extra_weapons" in show else None,
        "armour": _armour(matchup) if inputs.mode == "vehicle" and "armour" in show else None,
        "example": report.example,
        "seed": inputs.seed,
    }
    return View(
        summary=report.summary,
        results=report.results,
        steps=report.steps,
        controls=controls,
        switches=[f"wargame.{switch}" for switch in report.switches],
        data=data,
    )


def _armour(matchup: Matchup) -> dict[str, Any]:
    side = matchup.inputs.side
    met = [side_met(weapon, side) for weapon in matchup.fired]
    note = ""
    if matchup.supposes_indirect:
        note = "Only indirect fire meets the top, so this supposes that all of yours is."
    elif "top" in met and side != "top":
        note = f"Indirect fire meets the top, even when it comes from the {side}."
    return {"values": dict(matchup.target.armour), "met": met, "note": note}


SPEC = Spec(
    id="wounds",
    title="Wounds and armour",
    game="wargame",
    home="wargame-odds",
    inputs=WoundsInputs,
    view=view,
    question=question,
    parts=(*_GROUPS, *_DRAWINGS, *_BUTTONS),
    actions={"roll": actions.roll, "swap": actions.swap, "aim": actions.aim},
    settle=actions.settle,
    with_roster=actions.with_roster,
)
