"""What a change of rules does: everything that the designers' workbench computes.

Rules are `Edition` or `Rules`. A is the starting point and B the change, so a difference is
B minus A. Whatever can be slow takes `progress(done, total)`. All text is plain: escape it.

- `compare(b, against=a, questions=..., roster=...)` gives a `Report`, with `summary`, `alerts`,
  `differences` (each with its `effect`), and `Impact`s in `moved`, `unmoved` and `impossible`.
  An `Impact` has an `Outcome` for `a` and `b` (question, answer with steps, or problem),
  `shifts` and `biggest`. `sections(report)` is the same as tables of text.
- `rating_sweep`, `damage_sweep`, `score_sweep` and `unit_sweep` take `(a, b)` and give a `Sweep`,
  with `rows`, `columns`, `grid(layer)`, `words(layer, value)` and `explain(row, column)`.
- `tune(question, measure, target, vary, rules)` gives a `Tuning`. The question may be one of
  `standard_questions()`. `dials(question, rules)` lists what can be varied, `MEASURES[kind]` what
  can be aimed at (any whose `unit` is not "word"), and `movers` the dials that move one.
- `errata_markdown`, `errata_html` and the `*_csv` functions give the text of files.
"""

from ..core.measures import Measure
from ..edition.differences import Difference
from .alerts import Alert, alerts
from .errata import errata_html, errata_markdown
from .matchups import MOST_UNITS, unit_sweep
from .probes import Impact, Outcome, Probe, Progress, Shift, as_probe, impact_of, standard_questions
from .report import Change, Report, compare, with_news
from .rosters import Rosters, UnitChange
from .spreadsheets import alerts_csv, report_csv, sweep_csv, tuning_csv
from .standard import MEASURES
from .sweeps import Axis, Layer, Sweep, damage_sweep, rating_sweep, score_sweep
from .tables import Section, sections
from .tuner import MOST_TRIALS, Dial, Trial, Tuning, dials, movers, tune

__all__ = [
    "MEASURES",
    "MOST_TRIALS",
    "MOST_UNITS",
    "Alert",
    "Axis",
    "Change",
    "Dial",
    "Difference",
    "Impact",
    "Layer",
    "Measure",
    "Outcome",
    "Probe",
    "Progress",
    "Report",
    "Rosters",
    "Section",
    "Shift",
    "Sweep",
    "Trial",
    "Tuning",
    "UnitChange",
    "alerts",
    "alerts_csv",
    "as_probe",
    "compare",
    "damage_sweep",
    "dials",
    "errata_html",
    "errata_markdown",
    "impact_of",
    "movers",
    "rating_sweep",
    "report_csv",
    "score_sweep",
    "sections",
    "standard_questions",
    "sweep_csv",
    "tune",
    "tuning_csv",
    "unit_sweep",
    "with_news",
]
