from pathlib import Path

import click

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), help="Default: the first free port of the usual few."
)
no_browser_option = click.option("--no-browser", is_flag=True, help="Only print the address.")


@click.command()
@port_option
@no_browser_option
def serve(port: int | None, no_browser: bool) -> None:
    """Open the book as a website on this machine."""
    from ..site.ports import listen_on

    sockets = listen_on(port, usual=8866)
    from ..site import server

    server.serve(sockets, open_browser=not no_browser)


@click.command()
@port_option
@no_browser_option
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to keep your copy. Default: ~/flashpoint-book, or in a checkout book/ itself.",
)
def lab(port: int | None, no_browser: bool, folder: Path | None) -> None:
    """Open the chapters in JupyterLab."""
    from ..site.lab import open_lab

    open_lab(port, folder, open_browser=not no_browser)
