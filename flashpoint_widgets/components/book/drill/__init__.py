"""A few questions at the end of a chapter."""

from flashpoint_widgets.runtime.spec import Spec, Stored

from .inputs import ACTIONS, DrillInputs, download, merge, missing, on_show, settle
from .progress import Progress
from .view import PARTS, view

SPEC = Spec(
    id="drill",
    label="Drill",
    title="Check what you know",
    game="book",
    home="challenge-scene",
    inputs=DrillInputs,
    view=view,
    parts=PARTS,
    actions=ACTIONS,
    settle=settle,
    downloads={"progress": download},
    stored=Stored(
        "progress",
        dump=lambda inputs: inputs.progress.to_json(),
        load=lambda data, inputs: inputs.but(progress=Progress.of_json(data), uploaded=""),
        on_show=on_show,
        missing=missing,
        merge=merge,
    ),
)
