"""The screens round a scene: the list of scenes, the form for a new one, and the GM's tuner."""

from flashpoint_engine.challenge import SIDES, ChallengeRules
from flashpoint_engine.challenge.play import words as play_words
from flashpoint_engine.challenge.play.ready import ready_scenes
from flashpoint_engine.challenge.play.record import LONGEST_GOAL, LONGEST_NAME, MOST_MODIFIER, Setup
from flashpoint_engine.challenge.questions import MOST_CHARACTERS
from flashpoint_engine.challenge.rules import MOST_ROUNDS
from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.core.model import on_screen
from flashpoint_engine.core.words import counted, signed
from flashpoint_engine.edition import Edition
from flashpoint_widgets.figures.challenge.action_cards import action_cards
from flashpoint_widgets.runtime.spec import Show, Spec, View
from flashpoint_widgets.ui.controls import menu, slider, stepper, text

from . import actions, keeping
from .inputs import SavedScene, TableInputs
from .table_view import RIVALS, table_view
from .tuning import suggestions


def view(table: TableInputs, edition: Edition, _: Show) -> View:
    rules = edition.rules.challenge
    if table.kept and table.step:
        return table_view(table, table.kept, table.step, rules)
    if table.screen == "setup":
        return _setup(table.draft, rules)
    return _tuner(table, rules) if table.screen == "tuner" else _home(table, rules)


def _terms(rules: ChallengeRules, setup: Setup) -> str:
    try:
        return play_words.terms(rules, setup)
    except FlashpointError as error:
        return f"Not possible under your house rules ({on_screen(error)})."


def _standing(kept: SavedScene) -> str:
    play = kept.play
    score = f"{play.scene.party} to {play.scene.opposition}"
    if end := play.ending:
        return play_words.winner_words(end)
    number = len(play.rounds) + (play.stage == "pick")
    return f"Round {number} of {play.setup.rounds} · {score}"


def _home(table: TableInputs, rules: ChallengeRules) -> View:
    ready = [
        {
            "key": key,
            "name": scene.setup.name,
            "lesson": scene.lesson,
            "text": scene.blurb,
            "terms": _terms(rules, scene.setup),
        }
        for key, scene in ready_scenes().items()
    ]
    scenes = [
        {"id": kept.id, "name": play_words.title(kept.play.setup), "text": _standing(kept)}
        for kept in table.scenes
    ]
    return View(
        f"Choose one of {counted(len(ready), 'ready scene')}, or set your own.",
        data={
            "screen": "home",
            "moment": "home",
            "ready": ready,
            "scenes": scenes,
            "notice": table.notice,
        },
    )


def _setup(draft: Setup, rules: ChallengeRules) -> View:
    ratings = {name: f"{name.title()} ({signed(value)})" for name, value in rules.ratings}
    goals, modifiers = [], []
    for side in SIDES:
        goal, modifier = f"{side}_goal", f"{side}_modifier"
        goals.append(
            text(f"draft.{goal}", f"The {side}'s goal", getattr(draft, goal), LONGEST_GOAL)
        )
        modifiers.append(
            stepper(
                f"draft.{modifier}",
                f"{side.title()} modifier",
                getattr(draft, modifier),
                -MOST_MODIFIER,
                MOST_MODIFIER,
            )
        )
    controls = {
        "story": [text("draft.name", "Name of the scene", draft.name, LONGEST_NAME), *goals],
        "terms": [
            stepper("draft.pcs", "Characters", draft.pcs, 1, MOST_CHARACTERS),
            stepper("draft.rounds", "Rounds", draft.rounds, 1, MOST_ROUNDS),
            *modifiers,
            menu("draft.rating", "Challenge Rating", draft.rating, ratings),
            menu("draft.rival", "The opposition is", draft.rival, RIVALS),
        ],
    }
    return View(
        _terms(rules, draft), controls=controls, data={"screen": "setup", "moment": "setup"}
    )


def _tuner(table: TableInputs, rules: ChallengeRules) -> View:
    aim = table.aim
    controls = [
        slider(
            "aim.percent",
            "I want the party to win about",
            aim.percent,
            5,
            95,
            step=5,
            text=f"{aim.percent}%",
        ),
        stepper("aim.pcs", "Characters", aim.pcs, 1, MOST_CHARACTERS),
        stepper(
            "aim.modifier", "Their usual modifier", aim.modifier, -MOST_MODIFIER, MOST_MODIFIER
        ),
    ]
    summary, rows = suggestions(rules, aim) if table.tuned else ("", ())
    return View(
        summary,
        controls={"aim": controls},
        data={"screen": "tuner", "moment": "tuner", "suggestions": list(rows)},
    )


SPEC = Spec(
    id="scene",
    title="The challenge table",
    game="challenge",
    inputs=TableInputs,
    view=view,
    actions=actions.ACTIONS,
    settle=actions.settle,
    downloads={"scenes": keeping.download},
    papers={"cards": lambda _, edition: action_cards(edition)},
    stored=keeping.STORED,
    invitation=actions.invitation,
    home="challenge-play",
    label="Play",
)
