from flashpoint_engine.challenge import Challenge, Exchange
from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition
from flashpoint_engine.questions import Question

from .inputs import MatrixInputs


def question(inputs: MatrixInputs, edition: Edition) -> Question:
    """The exchange, or else the whole scene: with two fixed plans, or under best play."""
    if inputs.topic == "exchange":
        ours, theirs = inputs.totals(edition.rules.challenge)
        fields = inputs.model_dump(include={"party_action", "opposition_action", "bonus"})
        exchange = Exchange.read(fields | {"party_total": ours, "opposition_total": theirs})
        actions = inputs.party_action.title(), inputs.opposition_action.title()
        return Question(exchange, f"{actions[0]} at {ours} against {actions[1]} at {theirs}")
    fields = inputs.model_dump(
        include={"pcs", "rating", "rounds", "party_modifier", "opposition_modifier"}
    )
    fixed = (inputs.topic, inputs.against) == ("plan", "fixed")
    for plan in ("party_plan", "opposition_plan") if fixed else ():
        fields[plan] = getattr(inputs, plan)[: inputs.rounds]
    size = f"{counted(inputs.pcs, 'character')}, {counted(inputs.rounds, 'round')}"
    how = "fixed plans" if fixed else "best play"
    return Question(Challenge.read(fields), f"A {inputs.rating} scene: {size}, {how}")
