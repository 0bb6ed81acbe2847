import json
import os
import signal
import subprocess
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from flashpoint_engine import Scenario
from flashpoint_widgets.cli import main
from tests.driving import FLASHPOINT, wait_until


@pytest.fixture
def battle(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("short.toml").write_text('name = "Short"\n[wargame]\nturns = 1')
    Path("mine.toml").write_text(
        Scenario.load("tutorial").but(name="[bold]Mine").to_toml(), "utf-8"
    )
    return lambda words: CliRunner().invoke(
        main, ["battle", *words.split()], env={"COLUMNS": "120"}
    )


def test_workers_change_nothing_and_the_saves_replay_to_the_same_wins(battle):
    runs = [
        battle(f"simulate tutorial --games 4 --seed 7 --workers {n} --save by{n} --json")
        for n in (1, 2)
    ]
    assert runs[0].stdout == runs[1].stdout
    assert "Played 4 of 4 games" in runs[0].stderr
    saves = sorted(Path("by1").iterdir())
    assert [p.read_bytes() for p in saves] == [
        p.read_bytes() for p in sorted(Path("by2").iterdir())
    ]
    report = json.loads(runs[0].stdout)
    replays = [json.loads(battle(f"replay {save} --json").stdout) for save in saves]
    assert (report["simulated"], report["games"], len(replays)) == (True, 4, 4)
    for name, wins in report["wins"].items():
        assert wins["count"] == sum(replay["winner"] == name for replay in replays)
        assert wins["interval"][0] <= wins["share"] <= wins["interval"][1]
        assert report["mean_scores"][name] == sum(r["scores"][name] for r in replays) / 4


def test_a_scenario_file_under_house_rules(battle):
    text = battle("simulate mine.toml --games 2 --rules short.toml --workers 1 --save out").stdout
    assert "[bold]Mine, under Short, seed 1" in text
    assert "In 2 simulated games" in text
    assert "95% interval" in text
    assert "in turn 1. Scores: Phoenar" in battle("replay out/seed-1-game-00001.json").stdout


def test_a_different_save_is_never_overwritten(battle):
    run = "simulate tutorial --games 1 --save out"
    assert battle(run).exit_code == battle(run).exit_code == 0
    [save] = Path("out").iterdir()
    before = save.read_bytes()
    assert "holds a different game" in battle(f"{run} --rules short.toml").stderr
    assert save.read_bytes() == before


def test_a_roster_replaces_the_samples(battle):
    Path("own.csv").write_text(
        "Name,Speed,HP,Strikes,Attack,Defence,Combat Skill,Accuracy,Morale\nGrunt,4,3,1,3,8,2,2,7"
    )
    battle("simulate tutorial --games 1 --rules short.toml --roster own.csv --save out")
    units = json.loads(next(Path("out").iterdir()).read_text("utf-8"))["scenario"]["units"]
    assert [unit["defence"] for unit in units if unit["name"] == "Grunt"] == [8]


def test_an_unfinished_or_tampered_save(battle):
    battle("simulate tutorial --games 1 --save out")
    save = json.loads(next(Path("out").iterdir()).read_text("utf-8"))
    del save["commands"][5:]
    Path("part.json").write_text(json.dumps(save))
    assert "Unfinished" in battle("replay part.json").stdout
    report = json.loads(battle("replay part.json --json").stdout)
    assert (report["finished"], report["winner"], report["commands"]) == (False, None, 5)
    save["commands"][2]["turn"] = 4
    Path("part.json").write_text(json.dumps(save))
    assert (
        "part.json: command 3: That was meant for another round"
        in battle("replay part.json").stderr
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate standrad", "allowed: tutorial, standard, three-way"),
        ("simulate gone.toml", "gone.toml: cannot be read"),
        ("simulate standard --games 0", "games: must be a whole number from 1 up to 10,000"),
        ("simulate standard --games 10001", "games: must be"),
        ("simulate standard --workers 0", "workers: must be"),
        ("simulate standard --seed -1", "seed: must be"),
        ("simulate tutorial --games 1 --save short.toml", "short.toml: cannot be saved in"),
        ("replay mine.toml", "mine.toml: not valid JSON"),
    ],
)
def test_bad_input_is_named(battle, words, message):
    result = battle(words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize("how", ["Ctrl-C", "kill"])
def test_a_stopped_run_leaves_no_traceback_and_no_workers(how):
    words = ["battle", "simulate", "standard", "--games", "5000", "--workers", "2"]
    with subprocess.Popen(
        [*FLASHPOINT, *words],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as run:
        try:
            children = psutil.Process(run.pid).children
            wait_until(lambda: len(children()) >= 3)  # With Python's resource tracker.
            if how == "kill":
                run.kill()
            else:
                os.killpg(run.pid, signal.SIGINT)
            # The workers share this pipe, so it closes only when they have all ended.
            errors = run.communicate(timeout=60)[1]
        finally:
            run.kill()
    if how == "Ctrl-C":
        assert run.returncode == 130
        assert errors.startswith("Stopped after ")
        assert len(errors.splitlines()) == 1
