"""The `flashpoint` command. Each subcommand imports what it needs, so that it starts quickly."""

import click


@click.group()
def main() -> None:
    """Flashpoint: the playable rulebook."""


@main.command()
@click.option("--port", type=click.IntRange(0, 65535))
@click.option("--no-browser", is_flag=True)
def serve(port: int | None, no_browser: bool) -> None:
    from .site import server
    from .site.ports import listen_on

    server.serve(listen_on(port, 8866), open_browser=not no_browser)
