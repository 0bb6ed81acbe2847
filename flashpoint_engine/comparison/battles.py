"""The same seeded battles under two sets of rules, and whether the wins differ beyond chance."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ..core.chance.intervals import CONFIDENCE, sign_test
from ..core.errors import InvalidInputError, located
from ..core.words import counted, listed, percent
from ..edition import Edition
from ..simulation import Simulation, check_run, with_units
from ..wargame.battle import Scenario
from ..wargame.battle.games import Outcome, outcome_of, play_game
from ..wargame.battle.scenario import Outline
from ..wargame.forces.roster import SAMPLE_ROSTER, Roster
from .probes import Progress
from .rosters import Rosters


@dataclass(frozen=True)
class BattleComparison:
    a: Simulation
    b: Simulation
    wanted: int
    """The games asked for. Fewer were played if time ran out."""

    @property
    def games(self) -> int:
        return len(self.a.outcomes)

    def by_chance(self, player: str) -> float:
        """How often luck alone would shift a player's wins as far, judged game against game."""
        pairs = zip(self.a.outcomes, self.b.outcomes, strict=True)
        shifts = [(b.winner == player) - (a.winner == player) for a, b in pairs]
        return sign_test(shifts.count(1), shifts.count(-1))

    def beyond_chance(self, player: str) -> bool:
        # Each player is one more chance of a fluke, so they share the allowance.
        return self.by_chance(player) < (1 - CONFIDENCE) / len(self.a.players)

    @property
    def summary(self) -> str:
        games = counted(self.games, "simulated game")
        if _conditions(self.a.rules, self.a.scenario) == _conditions(self.b.rules, self.b.scenario):
            same = "The wargame's rules, and this scenario's units, are the same in A and B."
            return f"{self.a.summary} {same}"
        shifts = [
            f"{name}'s wins {'rose' if b > a else 'fell'} from {percent(a)} to {percent(b)}"
            for name in filter(self.beyond_chance, self.a.players)
            for a, b in [(self.a.wins(name).share, self.b.wins(name).share)]
        ]
        if shifts:
            return f"In {games} under each, {listed(shifts)}. That is beyond chance."
        return f"In {games} under each, any difference in wins is within chance."


def _conditions(house: Edition, scenario: Scenario) -> object:
    return house.rules.wargame, scenario


def fielded(scenario: Outline, rosters: Rosters) -> tuple[Scenario, Scenario]:
    """The scenario with A's units, and with B's.

    A profile in its file that is a copy of A's or of B's follows them. Any other is its own.
    """
    copies = {*rosters.a.units, *rosters.a.weapons, *rosters.b.units, *rosters.b.weapons}
    own = scenario.but(
        units=[row for row in scenario.units if row not in copies],
        weapons=[row for row in scenario.weapons if row not in copies],
    )

    def side(letter: str, roster: Roster) -> Scenario:
        with located(f"Units {letter}"):
            return with_units(own, roster)

    b = side("B", rosters.b)
    return side("A", rosters.a) if rosters.changes else b, b


class _OutOfTimeError(Exception):
    pass


def compare_battles(
    scenario: Outline,
    a: Edition,
    b: Edition,
    games: int,
    seed: int,
    *,
    roster: Roster = SAMPLE_ROSTER,
    against_roster: Roster | None = None,
    progress: Progress | None = None,
    out_of_time: Callable[[], bool] | None = None,
) -> BattleComparison:
    """Both callbacks are called before every command, so that even one long game can be stopped."""
    check_run(games, seed)
    for_a, for_b = fielded(scenario, Rosters.of(roster, against_roster))
    pairs: list[tuple[Outcome, Outcome]] = []

    def watch() -> None:
        if progress:
            progress(len(pairs), games)
        if out_of_time and out_of_time():
            raise _OutOfTimeError

    def play(number: int, letter: str, house: Edition, table: Scenario) -> Outcome:
        with located(f"Rules {letter}"):
            return outcome_of(play_game(house.rules.wargame, table, seed, number, watch))

    same = _conditions(a, for_a) == _conditions(b, for_b)
    with suppress(_OutOfTimeError):
        for number in range(1, games + 1):
            first = play(number, "A", a, for_a)
            pairs.append((first, first if same else play(number, "B", b, for_b)))
    if not pairs:
        raise InvalidInputError("there was not time to finish one game; try a smaller scenario")
    in_a, in_b = zip(*pairs, strict=True)
    return BattleComparison(
        Simulation(for_a, a, seed, in_a), Simulation(for_b, b, seed, in_b), games
    )
