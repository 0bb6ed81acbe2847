import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import click

from ..shared.links import PUBLIC_URL
from ..site import MOST_READERS


def public_address(url: str) -> str:
    """An address that is fit to publish, or a refusal of the option that gave it."""
    try:
        address = urlsplit(url)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    if address.scheme not in ("http", "https") or not address.hostname or address.fragment:
        raise click.BadParameter("give a whole http or https address, with no #")
    if address.username or "token=" in address.query.lower():
        raise click.BadParameter("every link would carry it, so leave out the token or password")
    return url


def _share_public_url(_context: click.Context, _option: click.Parameter, url: str | None) -> None:
    if url is not None:
        os.environ[PUBLIC_URL] = public_address(url)


public_url_option = click.option(
    "--public-url",
    envvar=PUBLIC_URL,
    callback=_share_public_url,
    expose_value=False,
    help="The book's public address, to put in share links.",
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), help="Default: the first free port of the usual few."
)
no_browser_option = click.option("--no-browser", is_flag=True, help="Only print the address.")


def _prefix(_context: click.Context, _option: click.Parameter, path: str) -> str:
    if not re.fullmatch(r"/?([\w~-]+(/|$))*", path, re.ASCII):
        raise click.BadParameter("give a path of letters, digits and dashes, such as /rules/")
    return f"/{path.strip('/')}/".replace("//", "/")


def _site_command(name: str, purpose: str, *, first_page: str) -> click.Command:
    @click.command(name, help=purpose)
    @port_option
    @no_browser_option
    @public_url_option
    @click.option(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="Listen beyond this machine, for a phone at the table: 0.0.0.0 is every address.",
    )
    @click.option(
        "--base-url", default="/", callback=_prefix, help="The path, behind a reverse proxy."
    )
    @click.option(
        "--max-readers",
        type=click.IntRange(1, 10_000),
        default=MOST_READERS,
        show_default=True,
        help="Open pages that get live parts. Further visitors get the text alone.",
    )
    def command(
        port: int | None, no_browser: bool, host: str, base_url: str, max_readers: int
    ) -> None:
        from ..site.ports import listen_on

        # One port for both commands, since a browser keeps the reader's work for each origin.
        sockets = listen_on(port, usual=8866, host=host)
        from ..site import server

        server.serve(
            sockets,
            open_browser=not no_browser,
            first_page=first_page,
            base_url=base_url,
            most_readers=max_readers,
        )

    return command


serve = _site_command("serve", "Open the book as a website.", first_page="")
workbench = _site_command(
    "workbench", "Open the designer's workbench, with the book beside it.", first_page="workbench/"
)


@click.command()
@port_option
@no_browser_option
@public_url_option
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to keep your copy. Default: ~/flashpoint-book, or in a checkout book/ itself.",
)
def lab(port: int | None, no_browser: bool, folder: Path | None) -> None:
    """Open the chapters in JupyterLab."""
    from ..site.lab import open_lab

    open_lab(port, folder, open_browser=not no_browser)
