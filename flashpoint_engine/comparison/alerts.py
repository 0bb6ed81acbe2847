"""Balance alerts: each check runs under A and under B, and its findings are matched up."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Literal

from ..core.words import listed
from ..games import GAMES
from ..rules import Rules
from ..wargame.forces.roster import SAMPLE_ROSTER, Roster
from . import balance, balance_challenge, balance_units
from .balance import Finding, Kind
from .probes import AnyRules, Progress, plain, tracked
from .rosters import Rosters

Holds = Literal["a", "b", "both"]
_MOST_NAMED = 6
_ORDER: tuple[Holds, ...] = ("b", "a", "both")

_CHECKS: dict[Callable[[Rules, Roster], Iterable[Finding]], str | None] = {
    balance_challenge.useless_actions: "challenge",
    balance_challenge.mirrored_actions: "challenge",
    balance_challenge.unreachable_costs: "challenge",
    balance.useless_postures: "wargame",
    balance.idle_bonuses: None,
    balance_units.deadlocks: "wargame",
    balance_units.idle_weapons: "wargame",
    balance_units.idle_traits: "wargame",
    balance_units.unfair_prices: "wargame",
}
"""With the game that each looks at, unless it looks at all."""


@dataclass(frozen=True)
class Alert:
    kind: Kind
    rule: str
    title: str
    detail: str
    holds: Holds
    cases: tuple[str, ...] = ()
    """Every case, of which the text names the first few."""

    @property
    def status(self) -> str:
        return {"b": "New in B", "a": "Gone in B", "both": "In both"}[self.holds]


def alerts(
    a: AnyRules,
    b: AnyRules,
    roster: Roster = SAMPLE_ROSTER,
    *,
    against_roster: Roster | None = None,
    games: Collection[str] = tuple(GAMES),
    progress: Progress | None = None,
) -> tuple[Alert, ...]:
    """Those new in B come first, then those that B cures, then those that hold under both."""
    rosters = Rosters.of(roster, against_roster)
    sides = (plain(a), rosters.a if rosters.changes else rosters.b), (plain(b), rosters.b)
    found: dict[tuple[Rules, Roster], list[Finding]] = {side: [] for side in sides}
    checks = [check for check, game in _CHECKS.items() if game in (None, *games)]
    letters = tuple(GAMES[game].letter for game in games)
    for check, side in tracked(list(product(checks, found)), progress):
        found[side] += (finding for finding in check(*side) if finding.rule.startswith(letters))
    first, second = (dict.fromkeys(found[side]) for side in sides)
    groups: dict[tuple[Holds, Finding], list[str]] = {}
    for finding in first | second:
        holds: Holds = "b" if finding not in first else "both" if finding in second else "a"
        groups.setdefault((holds, finding._replace(case="")), []).append(finding.case)
    merged = (_alert(holds, finding, cases) for (holds, finding), cases in groups.items())
    return tuple(sorted(merged, key=lambda alert: _ORDER.index(alert.holds)))


def _alert(holds: Holds, finding: Finding, cases: list[str]) -> Alert:
    named = cases[:_MOST_NAMED]
    if len(cases) > len(named):
        named.append(f"{len(cases) - len(named):,} more")
    detail = finding.detail.replace("{}", listed(named))
    title = finding.title.replace("{}", listed(named, "or"))
    return Alert(finding.kind, finding.rule, title, detail, holds, (*filter(None, cases),))
