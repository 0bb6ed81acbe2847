"""The tuner: try every combination of some numbers, and keep those nearest a target."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, product
from math import isfinite, prod
from typing import Any

from ..core.errors import FlashpointError, InvalidInputError
from ..core.measures import Measure
from ..core.model import quote, suggest
from ..core.settings import Setting, Value
from ..core.words import figure
from ..house_rules import changed, value_of
from ..questions import Question, ask
from ..rules import BOOK_RULES, Rules, book_settings
from .probes import AnyRules, Probe, Progress, Shift, as_probe, plain, tracked
from .standard import measure_of

MOST_TRIALS = 2000
_REACH = 20
"""How many steps to each side of its present value a setting is tried."""
_FIELD_REACH = 10
_SPREAD = (0, 2, 7, _REACH)


@dataclass(frozen=True)
class Dial:
    """Something that the tuner can vary: a rule's setting, or a number in the question."""

    key: str
    title: str
    present: Value
    values: tuple[Value, ...]
    """Those tried unless others are given. Any that the rules refuse are passed over."""
    setting: Setting | None = None

    def words(self, value: Value) -> str:
        return self.setting.words(value) if self.setting else figure(float(value))


@dataclass(frozen=True)
class Trial:
    values: Mapping[str, Value]
    result: float
    miss: float
    """The result minus the target."""
    question: Question
    rules: Rules


@dataclass(frozen=True)
class Tuning:
    measure: Measure
    target: float
    dials: tuple[Dial, ...]
    trials: tuple[Trial, ...]
    """All that could be answered: the closest first, and of equals the smallest change."""
    refused: int
    """How many combinations the rules or the question do not allow."""

    @property
    def best(self) -> Trial:
        return self.trials[0]

    @property
    def summary(self) -> str:
        results, words = [trial.result for trial in self.trials], self.measure.words
        if len(results) > 1 and max(results) == min(results):
            return f"This makes no difference: every value tried gives {words(results[0])}."
        values = "; ".join(f"{d.title} = {d.words(self.best.values[d.key])}" for d in self.dials)
        text = f"The closest to {words(self.target)} is {words(self.best.result)}, with {values}."
        if not min(results) <= self.target <= max(results):
            text += f" The values tried only reach from {words(min(results))}"
            text += f" to {words(max(results))}."
        return text


def _setting_values(setting: Setting, present: Value) -> tuple[Value, ...]:
    if isinstance(present, str):
        return tuple(setting.options)
    if isinstance(present, bool) or setting.low is None or setting.high is None:
        return (False, True)
    step = 1 if setting.whole else 0.05 if setting.high <= 2 else 0.5 if present < 10 else 5
    around = (round(present + step * n, 6) for n in range(-_REACH, _REACH + 1))
    return tuple(value for value in around if setting.low <= value <= setting.high)


def _numbers(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, float]]:
    for name, value in data.items():
        if isinstance(value, Mapping):
            yield from _numbers(value, f"{prefix}{name}.")
        elif isinstance(value, int | float) and not isinstance(value, bool):
            yield prefix + name, value


def dials(question: object, rules: AnyRules = BOOK_RULES) -> dict[str, Dial]:
    """All that can be varied, by key: the question's own numbers, then its game's settings."""
    rules = plain(rules)
    posed = as_probe(question).pose(rules)
    found = {}
    for key, number in _numbers(posed.situation.model_dump()):
        title = key.replace(".", ": ").replace("_", " ").replace("pcs", "characters").capitalize()
        around = tuple(number + n for n in range(-_FIELD_REACH, _FIELD_REACH + 1))
        found[key] = Dial(key, title, number, around)
    for key, setting in book_settings().items():
        if key.startswith(f"{posed.game}."):
            present = value_of(rules, key)
            found[key] = Dial(
                key, setting.title, present, _setting_values(setting, present), setting
            )
    return found


def _with_fields(question: Question, fields: Mapping[str, Value]) -> Question:
    if not fields:
        return question
    data = question.situation.model_dump()
    for key, value in fields.items():
        *tables, leaf = key.split(".")
        table = data
        for name in tables:
            table = table[name]
        table[leaf] = value
    return replace(question, situation=question.situation.read(data))


def _trying(probe: Probe, rules: Rules, values: Mapping[str, Value]) -> tuple[Question, Rules]:
    settings = {key: value for key, value in values.items() if key in book_settings()}
    fields = {key: value for key, value in values.items() if key not in settings}
    tried = changed(rules, settings)
    return _with_fields(probe.pose(tried), fields), tried


def _spread(dial: Dial) -> list[Value]:
    """A few of its values, from the nearest out to each end."""
    if isinstance(dial.present, bool | str):
        return [value for value in dial.values if value != dial.present]
    sides = (
        [value for value in dial.values if float(value) > dial.present],
        [value for value in reversed(dial.values) if float(value) < dial.present],
    )
    return [*dict.fromkeys(s[min(n, len(s) - 1)] for n in _SPREAD for s in sides if s)]


def movers(
    question: object,
    measure: str,
    rules: AnyRules = BOOK_RULES,
    *,
    progress: Progress | None = None,
) -> dict[str, Dial]:
    """Those of its `dials` that change this measure by themselves."""
    probe, rules = as_probe(question), plain(rules)
    read = measure_of(probe.pose(rules).kind, measure)
    present = read.read(ask(probe.pose(rules), rules))

    def moves(key: str, value: Value) -> bool:
        try:
            result = read.read(ask(*_trying(probe, rules, {key: value})))
        except FlashpointError:
            return False
        return result is not None and Shift(read, present, result).moved

    every = tracked([*dials(probe, rules).values()], progress)
    return {dial.key: dial for dial in every if any(moves(dial.key, v) for v in _spread(dial))}


def _chosen(
    probe: Probe, rules: Rules, vary: Mapping[str, Iterable[Value] | None]
) -> tuple[Dial, ...]:
    known, chosen = dials(probe, rules), []
    for key, values in vary.items():
        if key not in known:
            raise InvalidInputError(f"vary: {quote(key)} cannot be varied; {suggest(key, known)}")
        given = known[key].values if values is None else islice(values, MOST_TRIALS + 1)
        chosen.append(replace(known[key], values=tuple(dict.fromkeys(given))))
    count = prod(len(dial.values) for dial in chosen) if chosen else 0
    if not 0 < count <= MOST_TRIALS:
        raise InvalidInputError(
            f"vary: give from 1 to {MOST_TRIALS:,} combinations of values, not {count:,}"
        )
    return tuple(chosen)


def _upheaval(chosen: tuple[Dial, ...], trial: Trial) -> float:
    pairs = ((dial.present, trial.values[dial.key]) for dial in chosen)
    return sum(a != b if isinstance(a, str) or isinstance(b, str) else abs(a - b) for a, b in pairs)


def tune(
    question: object,
    measure: str,
    target: float,
    vary: Mapping[str, Iterable[Value] | None] | str,
    rules: AnyRules = BOOK_RULES,
    *,
    progress: Progress | None = None,
) -> Tuning:
    """The values that bring a question's `measure` closest to `target` (0.6 for 60%).

    `vary` is one key of `dials`, or maps several to their values (None for the usual ones):
    `{"rating": range(-1, 5), "party_modifier": range(-3, 4), "rounds": (2, 3, 4)}`.
    """
    probe, rules = as_probe(question), plain(rules)
    read = measure_of(probe.pose(rules).kind, measure)
    if read.unit == "word":
        raise InvalidInputError(f"measure: {measure} is not a number, so it cannot be tuned")
    if not isfinite(target) or (read.unit == "chance" and not 0 <= target <= 1):
        allowed = "a chance from 0 to 1" if read.unit == "chance" else "a number"
        raise InvalidInputError(f"target: must be {allowed}, not {quote(target)}")
    chosen = _chosen(probe, rules, {vary: None} if isinstance(vary, str) else vary)
    combinations = list(product(*(dial.values for dial in chosen)))
    trials, problem = [], f"this question gives no {measure}"
    for combination in tracked(combinations, progress):
        values = {dial.key: value for dial, value in zip(chosen, combination, strict=True)}
        try:
            posed, tried = _trying(probe, rules, values)
            result = read.read(ask(posed, tried))
        except FlashpointError as error:
            problem = str(error)
            continue
        if isinstance(result, float):
            trials.append(Trial(values, result, result - target, posed, tried))
    if not trials:
        raise InvalidInputError(f"none of the values can be used: {problem}")
    trials.sort(key=lambda trial: (round(abs(trial.miss), 9), _upheaval(chosen, trial)))
    return Tuning(read, target, chosen, tuple(trials), len(combinations) - len(trials))
