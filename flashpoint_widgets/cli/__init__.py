"""The `flashpoint` command."""

from typing import Any

import click

from flashpoint_engine import FlashpointError

from .battle import battle
from .compare import compare
from .edition import edition
from .export import export
from .odds import odds
from .output import printable
from .roster import roster
from .site import lab, serve, workbench


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FlashpointError as error:
            raise _Refusal("\n".join(map(printable, str(error).split("\n")))) from None
        except BrokenPipeError:
            raise  # Click ends quietly.
        except OSError as error:
            raise click.ClickException(printable(str(error))) from None


@click.group(
    cls=_Commands, commands=[serve, workbench, lab, edition, export, odds, compare, roster, battle]
)
@click.version_option(package_name="flashpoint-rulebook")
def main() -> None:
    """Flashpoint: the playable rulebook."""
