"""One question at a time. Its answer and its steps enter the view only once it is answered."""

from typing import Any

from flashpoint_engine.drills import TOPICS
from flashpoint_engine.edition import Edition
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.runtime.spec import Show, View
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import rule_link

from .inputs import DrillInputs, DrillTry, sitting

PARTS = ("questions", "progress")


def view(inputs: DrillInputs, edition: Edition, show: Show) -> View:
    records = inputs.progress.drills
    topics = [topic for topic in TOPICS if topic in chapters(edition.book)]
    finished = sum(topic in records and records[topic].best is not None for topic in topics)
    overall = f"{finished} of {len(topics)} drills finished"
    data: dict[str, Any] = {"overall": overall, "uploaded": inputs.uploaded}
    if "questions" not in show:
        return View(f"{overall}.", data=data)
    now = sitting(inputs, edition)
    marks = now.marks
    data |= {
        "game": chapters()[inputs.topic].game,
        "place": now.place,
        "at": now.at,
        "marks": [*marks, *[None] * (len(now.problems) - len(marks))],
    }
    if now.finished:
        score = f"{sum(marks)} of {len(marks)} right."
        return View(score, data={**data, "score": _score(now, inputs.topic)})
    problem = now.problems[now.at]
    data["question"] = _question(now, edition)
    if not now.record.marking:
        return View(f"Question {now.at + 1} of {len(now.problems)}: {problem.text}", data=data)
    choices = problem.choices
    data["marking"] = {
        "chosen": now.record.answers[-1],
        "right": choices.right,
        "steps": parts.steps(problem.steps),
    }
    verdict = (
        "Right." if marks[-1] else f"Not quite. The answer is “{choices.options[choices.right]}”."
    )
    return View(verdict, data=data)


def _question(now: DrillTry, edition: Edition) -> dict[str, Any]:
    problem, picture = now.problems[now.at], ""
    if problem.diagram:
        # Only the chapters that have diagrams pay for loading the board.
        from .diagrams import drawn

        picture = drawn(edition.rules.wargame, problem.diagram, solved=now.record.marking)
    return {
        "text": problem.text,
        "facts": [list(fact) for fact in problem.facts.items()],
        "options": list(problem.choices.options),
        "picture": picture,
    }


def _score(now: DrillTry, topic: str) -> dict[str, Any]:
    missed = [problem for problem, mark in zip(now.problems, now.marks, strict=True) if not mark]
    cited = {step.rule for problem in missed for step in problem.steps}
    best = now.record.best
    beaten = best and best.right * len(now.marks) > sum(now.marks) * best.of
    return {
        "revise": [rule_link(rule) for rule in chapters()[topic].rules if rule in cited],
        "best": f"Your best is {best.right} of {best.of}." if best and beaten else "",
    }
