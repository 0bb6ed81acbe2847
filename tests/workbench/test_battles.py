import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from flashpoint_engine import FlashpointError, HouseRules, Scenario
from flashpoint_widgets.ui.html import join
from flashpoint_widgets.workbench import battles
from flashpoint_widgets.workbench.bench import Bench

TUTORIAL = Scenario.load("tutorial")
SHORT = HouseRules.read({"wargame.turns": 1})
BENCH = Bench(a=SHORT, b=SHORT)


def ignore(done, total):
    pass


def test_a_third_run_at_once_is_turned_away_until_one_ends():
    playing, go_on = threading.Semaphore(0), threading.Event()

    def linger(done, total):
        playing.release()
        go_on.wait(30)

    with ThreadPoolExecutor(2) as pool:
        for _ in range(2):
            pool.submit(battles.play, TUTORIAL, BENCH, 1, 1, linger)
            assert playing.acquire(timeout=30)
        try:
            with pytest.raises(FlashpointError, match="Other visitors"):
                battles.play(TUTORIAL, BENCH, 1, 1, ignore)
        finally:
            go_on.set()
    assert battles.play(TUTORIAL, BENCH, 1, 1, ignore).games == 1


def test_a_run_stops_at_its_time_limit_and_says_so(monkeypatch):
    clock = [0]

    def tick(done, total):
        clock[0] = 100 * done

    monkeypatch.setattr(battles.time, "thread_time", lambda: clock[0])
    page = join(battles.report(battles.play(TUTORIAL, BENCH, 10, 1, tick), BENCH))
    assert "Time ran out after 2 of 10 games" in page
