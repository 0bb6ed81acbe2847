from flashpoint_engine.core.words import inches
from flashpoint_engine.edition import Edition
from flashpoint_engine.questions import Question

from .inputs import WoundsInputs
from .matchup import Matchup, matchup_of


def question(inputs: WoundsInputs, edition: Edition) -> Question:
    return question_of(matchup_of(inputs, edition.roster.under(edition.rules.wargame)), edition)


def question_of(matchup: Matchup, edition: Edition) -> Question:
    mode, rules = matchup.inputs.mode, edition.rules.wargame
    attacker = matchup.attacker.card.name if matchup.attacker.card else "Your attacker"
    target = matchup.target.card.name if matchup.target.card else "your target"
    if mode == "melee":
        return Question(matchup.melee(), f"{attacker} against {target}, in close combat")
    pose = {"suppression": matchup.suppression, "vehicle": matchup.vehicle}
    weapon = matchup.weapons[0].weapon.name or "shooting"
    how = f"{'suppressing with ' * (mode == 'suppression')}{weapon} at {inches(matchup.distance)}"
    return Question(pose.get(mode, matchup.shooting)(rules), f"{attacker} against {target}: {how}")
