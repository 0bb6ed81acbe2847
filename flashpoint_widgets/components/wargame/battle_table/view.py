"""The set-up screen, and the widget's specification."""

from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.core.model import on_screen
from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.battle import start
from flashpoint_engine.wargame.battle.scenario import Outline
from flashpoint_widgets.runtime.spec import Show, Spec, Stored, View

from ..playtests import sending
from . import keeping
from .guide import words as guide
from .inputs import SavedBattle, TableInputs
from .panels import picture
from .panels.play_view import play_view
from .playing import actions


def view(table: TableInputs, edition: Edition, _: Show) -> View:
    rules = edition.rules.wargame
    return play_view(table, table.game, rules) if table.game else _setup(table, edition)


def _label(scenario: Outline, *, own: bool) -> str:
    """The reader's may well have kept the name of one of the book's."""
    return "Yours: " * own + f"{scenario.name} ({len(scenario.players)} sides)"


def _seats(kept: SavedBattle) -> str:
    if not kept.computers:
        return "People play every side."
    return f"The computer plays {listed(kept.computers)}."


def _setup(table: TableInputs, edition: Edition) -> View:
    rules = edition.rules.wargame
    scenario, field, notice = actions.offered(table, edition), None, table.notice
    picks = [
        (pick.name or pick.unit, side, pick) for side in scenario.players for pick in side.force
    ]
    try:
        ready = actions.fielded(scenario, edition)
        picks, field = [*ready.picks()], picture.field(rules, start(rules, ready))
    except FlashpointError as error:
        notice = (
            f"This scenario cannot be set up with your house rules and units: {on_screen(error)}."
        )
    choices, chosen = edition.outlines(), actions.chosen(table, edition)
    if table.scenario not in ("", chosen):
        notice = notice or f"There is no scenario called “{table.scenario}” here."
    choices |= {"own": table.own} if table.own else {}
    players = [player.name for player in scenario.players]
    return View(
        f"{scenario.name}: {listed(players)}, for {counted(rules.turns, 'turn')}.",
        data={
            "stage": "setup",
            "guided": table.guided,
            "lessons": list(guide.TITLES.values())[:-1],
            "name": scenario.name,
            "about": scenario.about,
            "field": field,
            "notice": notice,
            "scenario": "own" if table.own and table.own_chosen else chosen,
            "scenarios": [
                {"value": key, "label": _label(each, own=key == "own")}
                for key, each in choices.items()
            ],
            "seats": [
                {
                    "name": name,
                    "computer": computer,
                    "force": listed(
                        unit + " (in reserve)" * pick.reserve
                        for unit, player, pick in picks
                        if player.name == name
                    ),
                }
                for name, computer in zip(players, table.computers, strict=False)
            ],
            "real_dice": table.real_dice,
            "shelf": [
                {
                    "id": kept.id,
                    "name": kept.name,
                    "text": f"{'Guided. ' * kept.guided}{kept.standing}. {_seats(kept)}",
                    "date": kept.date and kept.date.isoformat(),
                }
                for kept in table.shelf
            ],
        },
    )


SPEC = Spec(
    id="battle",
    title="The battle table",
    game="wargame",
    inputs=TableInputs,
    view=view,
    actions=actions.ACTIONS,
    settle=actions.settle,
    downloads={"battle": keeping.download},
    result=sending.sender(keeping.result),
    stored=Stored(
        "battles",
        keeping.dump,
        keeping.load,
        keeping.on_show,
        replacing=("remove",),
        missing=keeping.missing,
        merge=keeping.merge,
    ),
    invitation=actions.invitation,
    home="wargame-table",
    label="Play",
)
