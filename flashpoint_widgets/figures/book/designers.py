"""One change of rules followed from start to finish, and the same report on the reader's own."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from statistics import fmean

from markupsafe import Markup

from flashpoint_engine import Challenge, ask
from flashpoint_engine.challenge import ACTIONS
from flashpoint_engine.challenge.standard import PARTY, ROUNDS, scene
from flashpoint_engine.comparison import Alert, Impact, Report, Rosters, compare, rating_sweep, tune
from flashpoint_engine.core.words import counted, listed, percent, signed
from flashpoint_engine.edition import Edition
from flashpoint_engine.house_rules import changed
from flashpoint_engine.presets import presets
from flashpoint_engine.rules import Rules, book_settings
from flashpoint_widgets.ui import charts, parts
from flashpoint_widgets.ui.html import join, rule_link, tag

_EXAMPLE = "fortify-bites-back"
_MOST_ROWS = 6
_LENGTHS = (2, 3, 4)
_MODIFIERS = range(-4, 5, 2)
_STATUS = {"b": "New", "a": "Cured", "both": "Still there"}


def _sides(edition: Edition) -> tuple[Rules, Rules]:
    """The reader's rules without the example's change and with it, even if they have adopted it."""
    change = presets()[_EXAMPLE].changes
    undone = {key: book_settings()[key].value for key in change}
    return changed(edition.rules, undone), changed(edition.rules, change)


@lru_cache(maxsize=2)
def _report(a: Rules, b: Rules) -> Report:
    return compare(b, a)


def _openings(rules: Rules) -> dict[str, float]:
    ratings = [rating for _, rating in rules.challenge.ratings]
    scenes = (Challenge(pcs=PARTY, rating=r, rounds=n) for r, n in product(ratings, _LENGTHS))
    answers = [ask(question, rules) for question in scenes]
    mixes = [mix for a in answers for mix in (a.party_mix, a.opposition_mix) if mix]
    return {action.title(): fmean(mix[action] for mix in mixes) for action in ACTIONS}


def _opening_bars(caption: str, shares: dict[str, float]) -> Markup:
    rows = [
        charts.Bar(name, share, percent(share), "accent" if name == "Fortify" else "neutral")
        for name, share in shares.items()
    ]
    return charts.bars(caption, rows, full=1)


def the_problem(edition: Edition) -> Markup:
    shares = _openings(_sides(edition)[0])
    scope = f"Both sides' best openings, over every rating and {listed(map(str, _LENGTHS))} rounds"
    return parts.finding(
        f"Best play opens with Fortify {percent(shares['Fortify'])} of the time",
        _opening_bars(scope, shares),
    )


def the_cure(edition: Edition) -> Markup:
    before, after = map(_openings, _sides(edition))
    loser = min(after, key=lambda name: after[name] - before[name])
    moral = f"{loser} gives up the most, from {percent(before[loser])} to {percent(after[loser])}."
    return parts.finding(
        f"With the change, best play opens with Fortify {percent(after['Fortify'])} of the time",
        _opening_bars("The same scenes, after the change", after),
        after[loser] < before[loser] and tag("p", moral),
    )


def _move(impact: Impact) -> tuple[object, ...]:
    shift = impact.biggest
    before, after, change = shift.words
    name = join(impact.name, tag("span", shift.measure.label, class_="fp-hint"))
    return name, before, after, tag("strong", change)


def _moves(report: Report) -> Markup:
    rows = [_move(impact) for impact in report.moved[:_MOST_ROWS]]
    head = ["Question", "Before", "After", "Change"]
    still = [tag("li", impact.name) for impact in report.unmoved]
    barred = [
        tag("li", f"{impact.name}: {impact.b.problem or impact.a.problem}.")
        for impact in report.impossible
    ]
    return join(
        bool(rows) and parts.table("What moved most", head, rows, class_="fp-numbers fp-moves"),
        bool(barred) and parts.folded(f"Cannot be answered ({len(barred)})", tag("ul", barred)),
        bool(still) and parts.folded(f"Did not move ({len(still)})", tag("ul", still)),
    )


def _tally(report: Report) -> str:
    noun = "question" if report.unit_changes else "standard question"
    moved, asked = len(report.moved) or "none", counted(len(report.impacts), noun)
    return f"{counted(report.change_count, 'change')} moved {moved} of the {asked}"


def impact(edition: Edition) -> Markup:
    report = _report(*_sides(edition))
    return parts.finding(_tally(report), _moves(report))


def heat_map(edition: Edition) -> Markup:
    sweep = rating_sweep(*_sides(edition), modifiers=_MODIFIERS)
    largest = max(abs(value or 0) for row in sweep.difference for value in row)

    def cell(value: float | None) -> Markup:
        share = abs(value) / largest if value else 0
        return tag(
            "span",
            sweep.words("difference", value),
            class_="fp-heat" if (value or 0) >= 0 else "fp-heat fp-heat-down",
            style=f"--fp-share:{share:.0%}",
        )

    rows = zip(sweep.rows.labels, sweep.difference, strict=True)
    return join(
        parts.table(
            "The change in the party's chance to win, in points, by its modifier",
            ["Rating", *sweep.columns.labels],
            [(label, *map(cell, row)) for label, row in rows],
            class_="fp-numbers fp-heat-map",
        ),
        tag("p", sweep.note, class_="fp-hint"),
    )


def _alerts(found: Iterable[Alert]) -> Markup:
    items = (
        tag(
            "li",
            parts.badge(_STATUS[alert.holds], f"holds-{alert.holds}"),
            tag(
                "span",
                tag("strong", alert.title),
                " ",
                rule_link(alert.rule),
                tag("span", alert.detail, class_="fp-hint"),
            ),
        )
        for alert in found
    )
    return tag("ul", items, class_="fp-alerts")


def balance_alerts(edition: Edition) -> Markup:
    found = _report(*_sides(edition)).alerts
    new, cured = (sum(alert.holds == side for alert in found) for side in "ba")
    title = f"The change cures {counted(cured, 'alert')}, and raises {new or 'none'}"
    return parts.finding(title, _alerts(found))


def tuned(edition: Edition, target: int) -> Markup:
    severe = scene("", "severe")
    tuning = tune(severe, "win", target / 100, "party_modifier", _sides(edition)[1])
    nearest = sorted(tuning.trials[:3], key=lambda trial: trial.result)
    rows = [
        charts.Bar(
            f"Party at {signed(int(trial.values['party_modifier']))}",
            trial.result,
            percent(trial.result),
            "accent" if trial is tuning.best else "neutral",
        )
        for trial in nearest
    ]
    caption = f"The modifiers nearest to {target}%, in a severe scene of {ROUNDS} rounds"
    return charts.bars(caption, rows, full=1)


def your_rules(edition: Edition) -> Markup:
    if not edition.changes and not Rosters.of(edition.roster, edition.book.roster).changes:
        return parts.box(
            "house-rule",
            "Your rules",
            "Nothing is changed yet",
            tag("p", "Change something under House rules, and your own report will appear here."),
        )
    report = compare(edition, edition.book)
    different = [alert for alert in report.alerts if alert.holds != "both"]
    unmeasured = [
        tag("li", rule_link(c.setting.rule), " ", c.setting.title) for c in report.unmeasured
    ]
    unmeasured += (tag("li", c.title) for c in report.unit_changes if not c.measured)
    return parts.box(
        "house-rule",
        "Your rules",
        _tally(report),
        _moves(report),
        bool(unmeasured)
        and parts.folded(
            f"No question measures {counted(len(unmeasured), 'change')}: only play will tell",
            tag("ul", unmeasured),
            open_=len(unmeasured) <= _MOST_ROWS,
        ),
        _alerts(different) if different else tag("p", "No balance alert is raised or cured."),
    )
