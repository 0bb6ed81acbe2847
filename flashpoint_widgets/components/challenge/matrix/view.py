"""The matrix explorer's view, and all that a session needs to run it."""

from dataclasses import replace

from flashpoint_engine.edition import Edition
from flashpoint_widgets.runtime.spec import Show, Spec, View

from .inputs import MatrixInputs, pick, roll, settle
from .odds_view import odds_view, plan_view
from .question import question
from .round_view import ending_view, exchange_view, start_view

_VIEWS = {
    "start": start_view,
    "exchange": exchange_view,
    "ending": ending_view,
    "odds": odds_view,
    "plan": plan_view,
}


def view(inputs: MatrixInputs, edition: Edition, show: Show) -> View:
    drawn = _VIEWS[inputs.topic](inputs, edition.rules.challenge, show)
    return replace(drawn, data={**drawn.data, "topic": inputs.topic})


SPEC = Spec(
    id="matrix",
    title="The challenge explorer",
    game="challenge",
    home="challenge-odds",
    inputs=MatrixInputs,
    view=view,
    question=question,
    parts=(
        *("topics", "setup", "modifiers", "standing", "tracks", "costs"),
        *("sides", "actions", "totals", "roll", "critical", "grid"),
        *("mix", "payoffs", "opponent", "scores"),
    ),
    actions={"roll": roll, "pick": pick},
    settle=settle,
)
