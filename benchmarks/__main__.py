"""Print the table of docs/performance.md. Name groups to run only those."""

import os
import platform
import sys

from . import battle, engine, export, pages, rooms

GROUPS = {
    "engine": engine.rows,
    "battle": battle.rows,
    "site": pages.site_rows,
    "export": export.rows,
    "rooms": rooms.rows,
    "binder": pages.binder_rows,
}

if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"No group is called {', '.join(unknown)}. There are: {', '.join(GROUPS)}.")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
print("| Work | Here | Baseline | Ratio | Target |\n| --- | --- | --- | --- | --- |")
for group in sys.argv[1:] or GROUPS:
    for row in GROUPS[group]():
        print(row, flush=True)
