from pathlib import Path

import click

from flashpoint_engine import Edition, ask, load_questions
from flashpoint_engine.core.errors import located

from .output import FILE, console, json_option, print_json, printable, rules_option, steps_table


@click.command()
@click.argument("file", type=FILE)
@rules_option
@json_option
def odds(file: Path, rules: Edition, as_json: bool) -> None:
    """Answer the questions in a JSON or TOML file, exactly."""
    questions = load_questions(file)
    answers = []
    for position, question in enumerate(questions, 1):
        with located(f"{file}: question {position}"):
            answers.append(ask(question, rules))
    if as_json:
        print_json([answer.to_json() for answer in answers])
        return
    out = console()
    for position, (question, answer) in enumerate(zip(questions, answers, strict=True), 1):
        out.print(printable(f"{position}. {question.name or question.kind}"), style="bold")
        out.print(printable(answer.summary))
        out.print(steps_table(answer.steps))
        out.print()
