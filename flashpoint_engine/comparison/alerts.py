"""Balance alerts: each check runs under A and under B, and its findings are matched up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Literal

from ..core.words import listed
from ..rules import Rules
from ..wargame.forces.roster import SAMPLE_ROSTER, Roster
from . import balance, balance_challenge, balance_units
from .balance import Finding, Kind
from .probes import AnyRules, Progress, plain, tracked
from .rosters import Rosters

Holds = Literal["a", "b", "both"]
_MOST_NAMED = 6
_ORDER: tuple[Holds, ...] = ("b", "a", "both")

_CHECKS: tuple[Callable[[Rules, Roster], Iterable[Finding]], ...] = (
    balance_challenge.useless_actions,
    balance_challenge.mirrored_actions,
    balance_challenge.unreachable_costs,
    balance.useless_postures,
    balance.idle_bonuses,
    balance_units.deadlocks,
    balance_units.idle_weapons,
)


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
    progress: Progress | None = None,
) -> tuple[Alert, ...]:
    """Those new in B come first, then those that B cures, then those that hold under both."""
    rosters = Rosters.of(roster, against_roster)
    sides = (plain(a), rosters.a if rosters.changes else rosters.b), (plain(b), rosters.b)
    found: dict[tuple[Rules, Roster], list[Finding]] = {side: [] for side in sides}
    for check, side in tracked(list(product(_CHECKS, found)), progress):
        found[side] += check(*side)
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
