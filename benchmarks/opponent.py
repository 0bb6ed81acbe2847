"""The computer against the first release's, which is read from this repository's history.

Run it as `python -m benchmarks.opponent [GAMES [SEED]]`. Each engine keeps its own copy of the
battle, and both play every command with the same dice.
"""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

from flashpoint_engine.core.chance.dice import ScriptedDice, SeededDice
from flashpoint_engine.core.words import percent
from flashpoint_engine.rules import BOOK_RULES
from flashpoint_engine.simulation import Share
from flashpoint_engine.wargame import battle

RELEASE = "b8103eb"
RULES = BOOK_RULES.wargame


def released_engine(folder: str):
    """Its `battle` package and its rules."""
    command = ["git", "archive", "--prefix=released/", f"{RELEASE}:flashpoint_engine"]
    packed = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        archive.extractall(folder, filter="data")
    sys.path.insert(0, folder)
    rules = importlib.import_module("released.wargame.rules").WargameRules()
    return importlib.import_module("released.wargame.battle"), rules


def play(released, seed: int, number: int, tally: dict[str, Counter]) -> None:
    """One `standard` battle. Each pair of games has the same dice, with the sides swapped."""
    (old, old_rules), scenario = released, battle.Scenario.named("standard")
    ours = scenario.players[number % 2].name
    record, dice = battle.Record.begin(RULES, scenario), SeededDice(f"{seed}/{number // 2}")
    theirs = old.start(old_rules, old.Scenario.named("standard"))
    while not (state := record.state).result:
        if state.player == ours:
            command = battle.choose(RULES, state)
        else:
            command = battle.read_command(old.choose(old_rules, theirs).model_dump(mode="json"))
        mine, other = ("now", "released") if state.player == ours else ("released", "now")
        if command.kind == "order":
            tally[mine][command.order] += 1
        elif command.kind == "shoot":
            tally[other]["shot at"] += 1
            tally[other]["in cover"] += battle.check(RULES, state, command).cover != "none"
        record = record.play(command, dice)
        same = old.read_command(
            command.model_dump(mode="json", exclude_defaults=True) | {"kind": command.kind}
        )
        theirs, _ = old.apply(old_rules, theirs, same, ScriptedDice(record.entries[-1].faces))
    assert state.result.scores == theirs.result.scores
    for unit in state.units:
        attacker = tally["released" if unit.player == ours else "now"]
        attacker["destroyed"] += unit.place == "lost"
        attacker["hurt"] += unit.place == "lost" or unit.models_lost > 0
    if winner := state.result.winner:
        tally["now" if winner == ours else "released"].update(["wins", winner])
    for name, score in state.result.scores.items():
        tally["now" if name == ours else "released"]["score"] += score


def main(games: int = 400, seed: int = 1) -> None:
    tally = {"now": Counter(), "released": Counter()}
    with tempfile.TemporaryDirectory() as folder:
        released = released_engine(folder)
        for number in range(games):
            play(released, seed, number, tally)
    for name, counts in tally.items():
        wins = Share(counts["wins"], games)
        print(
            f"{name}: won {wins.times} of {games}, {percent(wins.share)} ({wins.interval_words}); "
            f"{counts['Phoenar']} as Phoenar and {counts['Lomarda']} as Lomarda; "
            f"mean score {counts['score'] / games:.1f}; "
            f"in cover for {percent(counts['in cover'] / counts['shot at'])} of volleys; "
            f"ordered Charge! {counts['charge'] / games:.2f} times a game; "
            f"destroyed {percent(counts['destroyed'] / counts['hurt'])} of the units it hurt"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
