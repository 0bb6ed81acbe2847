"""All that the browser runs must work where no toolkit is installed."""

import subprocess
import sys
import tomllib
from pathlib import Path

SCRIPT = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))  # Importing any of these now fails.

for name in ("runtime", "ui", "components", "figures"):
    package = importlib.import_module(f"flashpoint_widgets.{name}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)

from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.book.page.session import PageSession
from flashpoint_widgets.runtime.session import Session

page, wounds = PageSession("wargame-shooting"), Session(spec_of("wounds"))
page.add(wounds)
view = wounds.receive({"type": "set", "changes": {"attacker.accuracy": 5}, "id": "1"})
print(view["error"], view["saved"]["inputs"]["attacker"]["accuracy"])
"""


def test_widgets_figures_and_pages_need_no_toolkit():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
    contracts = project["tool"]["importlinter"]["contracts"]
    toolkits = {name for each in contracts for name in each.get("forbidden_modules", ())}
    toolkits.remove("flashpoint_widgets")
    assert {"anywidget", "panel", "traitlets"} < toolkits
    run = subprocess.run([sys.executable, "-c", SCRIPT, *toolkits], capture_output=True, text=True)
    assert (run.stderr, run.stdout) == ("", "None 5\n")
