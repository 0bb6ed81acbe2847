import os
from pathlib import Path
from urllib.parse import urlsplit

import click

from ..shared.links import PUBLIC_URL


def _share_public_url(_context: click.Context, _option: click.Parameter, url: str | None) -> None:
    if url is None:
        return
    try:
        address = urlsplit(url)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    if address.scheme not in ("http", "https") or not address.hostname or address.fragment:
        raise click.BadParameter("give a whole http or https address, with no #")
    if address.username or "token=" in address.query.lower():
        raise click.BadParameter("every link would carry it, so leave out the token or password")
    os.environ[PUBLIC_URL] = url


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


@click.command()
@port_option
@no_browser_option
@public_url_option
def serve(port: int | None, no_browser: bool) -> None:
    """Open the book as a website on this machine."""
    from ..site.ports import listen_on

    sockets = listen_on(port, usual=8866)
    from ..site import server

    server.serve(sockets, open_browser=not no_browser)


@click.command()
@port_option
@no_browser_option
@public_url_option
def workbench(port: int | None, no_browser: bool) -> None:
    """Open the designer's workbench, with the book beside it."""
    from ..site.ports import listen_on

    # The book's own port, since a browser keeps house rules and units for each origin.
    sockets = listen_on(port, usual=8866)
    from ..site import server

    server.serve(sockets, open_browser=not no_browser, workbench_first=True)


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
