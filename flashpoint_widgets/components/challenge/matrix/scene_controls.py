"""The controls that set a scene, which every topic shares."""

from flashpoint_engine.challenge import SIDES, ChallengeRules, Scene
from flashpoint_engine.challenge.scene import moved
from flashpoint_engine.core.words import signed
from flashpoint_widgets.ui.controls import Control, choice, menu, slider

from .inputs import MatrixInputs, Topic

Controls = dict[str, list[Control]]
_TOPICS: dict[Topic, str] = {
    "exchange": "Exchange",
    "ending": "Ending",
    "odds": "Odds",
    "plan": "Plan",
}
_ROOM_TO_HEAL = 4


def scene_controls(inputs: MatrixInputs, rules: ChallengeRules) -> Controls:
    ratings = {name: f"{name.title()} ({signed(value)})" for name, value in rules.ratings}
    setup = [
        slider("pcs", "Characters", inputs.pcs, 1, 8),
        menu("rating", "Challenge Rating", inputs.rating, ratings),
    ]
    if inputs.topic in ("start", "odds", "plan"):
        setup.append(slider("rounds", "Rounds", inputs.rounds, 1, max(10, rules.usual_rounds.most)))
    modifiers = [
        slider(f"{side}_modifier", f"{side.title()} modifier", value, -5, 20, text=signed(value))
        for side, value in zip(
            SIDES, (inputs.party_modifier, inputs.opposition_modifier), strict=True
        )
    ]
    return {
        "topics": [choice("topic", "Explore", inputs.topic, _TOPICS)],
        "setup": setup,
        "modifiers": [] if inputs.topic in ("start", "ending") else modifiers,
    }


def standing_controls(rules: ChallengeRules, scene: Scene, least: int, when: str) -> list[Control]:
    """A slider for each Disposition."""
    return [
        slider(
            side,
            f"{side.title()} {when}",
            getattr(scene, side),
            least,
            moved(rules, start, _ROOM_TO_HEAL, start),
        )
        for side, start in zip(SIDES, (scene.party_start, scene.opposition_start), strict=True)
    ]
