import os
import re
import webbrowser
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import click
from click.core import ParameterSource

from flashpoint_engine.edition import BOOK_EDITION, Edition

from ..hosts.voila import MOST_READERS
from ..runtime.links import PUBLIC_URL
from ..runtime.served import serving
from .output import book_option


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
no_browser_option = click.option("--no-browser", is_flag=True, help="Only print the address.")


def _port_option(usual: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=usual,
        show_default=True,
        help="Your browser keeps your work for each port.",
    )


def _show_running(name: str, url: str, *, open_browser: bool) -> None:
    click.echo(f"The {name} is already running at {url}")
    if open_browser:
        webbrowser.open(url)


def _prefix(_context: click.Context, _option: click.Parameter, path: str) -> str:
    if not re.fullmatch(r"/?([\w~-]+(/|$))*", path, re.ASCII):
        raise click.BadParameter("give a path of letters, digits and dashes, such as /rules/")
    return f"/{path.strip('/')}/".replace("//", "/")


def _site_command(name: str, purpose: str, *, first_page: str) -> click.Command:
    @click.command(name, help=purpose)
    # One port for both commands, so that they share the reader's work.
    @_port_option(8866)
    @book_option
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
        help="Open pages that get a kernel. Further visitors play in their own browser.",
    )
    def command(
        port: int, no_browser: bool, host: str, base_url: str, max_readers: int, rules: Edition
    ) -> None:
        from ..hosts.ports import listen_on
        from ..hosts.voila.running_book import RunningBook, address_of_book_on

        public_url = os.environ.get(PUBLIC_URL)
        digest = "" if rules == BOOK_EDITION else sha256(rules.to_zip()).hexdigest()
        book = RunningBook(
            host=host,
            base_url=base_url,
            public_url=public_url,
            max_readers=max_readers,
            rules=digest,
        )
        if sockets := listen_on(port, host):
            from ..hosts.voila.server import serve

            with serving(rules):
                serve(sockets, book, first_page=first_page, open_browser=not no_browser)
            return
        source = click.get_current_context().get_parameter_source
        options = book.model_dump(exclude={"installation"}).items()
        asked = {key: value for key, value in options if source(key) != ParameterSource.DEFAULT}
        url = address_of_book_on(port, host, asked | {"rules": digest}) + first_page
        _show_running(first_page.strip("/") or "book", url, open_browser=not no_browser)

    return command


serve = _site_command("serve", "Open the book as a website.", first_page="")
workbench = _site_command(
    "workbench", "Open the designer's workbench, with the book beside it.", first_page="workbench/"
)


@click.command()
@_port_option(8888)
@no_browser_option
@public_url_option
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to keep your copy. Default: ~/flashpoint-book, or in a checkout book/ itself.",
)
def lab(port: int, no_browser: bool, folder: Path | None) -> None:
    """Open the chapters in JupyterLab."""
    from ..hosts.jupyter.lab import address_of_lab_on, chapters_folder, open_lab
    from ..hosts.ports import listen_on

    if sockets := listen_on(port):
        open_lab(sockets, folder, open_browser=not no_browser)
    else:
        url = address_of_lab_on(port, chapters_folder(folder))
        _show_running("book", url, open_browser=not no_browser)
