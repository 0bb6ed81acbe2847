"""Two releases of the example edition, which differ in something of every kind."""

import shutil

from flashpoint_engine.edition import EXAMPLE

TRAIT = """
[[traits]]
name = "Dead-eye"
effects = [{ roll = "hit", reroll = "failures" }]
units = ["Salt wardens"]
"""
EDITS = {
    "edition.toml": {
        'release = "0.1"': 'release = "0.2"',
        "heavy_losses = 0.25": 'heavy_losses = 0.25\nmorale_dice = "d12"',
        "must test its Morale.": "must test its Morale at once.",
        "farther than 18": "farther than 12",
        "[wording]": TRAIT + "\n[wording]",
    },
    "units.csv": {
        "Dune runners,Drifters,5,1,1,3,3,3,3,7": "Dune runners,Drifters,5,1,1,3,4,3,3,7",
        ",3,5,9,3": ",3,5,12,3\nPump guard,Drifters,3,1,1,3,4,2,3,8,Long rifle,4,6,8,2",
    },
    "scenarios/salt-pan.toml": {'{ unit = "Salt wardens" }': '{ unit = "Pump guard" }'},
}


def second_release(folder):
    shutil.copytree(EXAMPLE, folder)
    for name, edits in EDITS.items():
        text = (folder / name).read_text("utf-8")
        for old, new in edits.items():
            assert old in text, old
            text = text.replace(old, new)
        (folder / name).write_text(text, "utf-8")
    return folder
