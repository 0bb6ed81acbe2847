"""`flashpoint`, with only what a plain install has, and battle dice that repeat in a browser."""

import sys
from pathlib import Path

sys.modules.update(playwright=None, pypdf=None, fontTools=None)


class Seeding:
    """Runs seeded_kernel.py where it is unpickled."""

    def __reduce__(self):
        return exec, (Path(__file__).with_name("seeded_kernel.py").read_text(), {})


def main():
    from flashpoint_widgets import cli
    from flashpoint_widgets.hosts.browser import book

    plan_of = book.plan_of

    def seeded_plan(page, parts, notebook):
        if "BattleTable(" in str(notebook):
            page.seeding = Seeding()
        return plan_of(page, parts, notebook)

    book.plan_of = seeded_plan
    cli.main()


if __name__ == "__main__":
    main()
