"""The chapters in JupyterLab."""

from pathlib import Path
from socket import socket

from flashpoint_widgets.runtime.contents import BOOK, INSTALLED

from ..ports import LOOPBACK, busy
from .lab_copy import refresh_copy

_FIRST_PAGE = "lab/tree/index.ipynb"


def chapters_folder(chosen: Path | None) -> Path:
    return (chosen or (Path.home() / "flashpoint-book" if INSTALLED else BOOK)).resolve()


def address_of_lab_on(port: int, root: Path) -> str:
    """Refuses unless it is this user's own JupyterLab, and has the chapters in `root` open."""
    from jupyter_server.serverapp import list_running_servers

    for server in list_running_servers():
        if server["port"] == port:
            if Path(server["root_dir"]) != root:
                raise busy(port, f"a Jupyter server for {server['root_dir']}")
            return f"{server['url']}{_FIRST_PAGE}?token={server['token']}"
    raise busy(port, "another program")


def open_lab(sockets: list[socket], folder: Path | None, *, open_browser: bool) -> None:
    port = sockets[0].getsockname()[1]
    for listening in sockets:
        listening.close()
    root = chapters_folder(folder)
    if root == BOOK:
        saving = [f"--ServerApp.contents_manager_class={__package__}.lab_saving.EditsOnly"]
    else:
        saving = []
        for line in refresh_copy(root):
            print(line)
    print(f"The chapters are in {root}", flush=True)

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={root}",
            *saving,
            f"--ServerApp.ip={LOOPBACK}",
            f"--ServerApp.port={port}",
            "--ServerApp.port_retries=0",
            "--ServerApp.allow_root=True",
            "--ServerApp.jpserver_extensions=flashpoint_widgets.site.extension=True",
            f"--LabApp.open_browser={open_browser}",
            f"--LabApp.default_url=/{_FIRST_PAGE}",
            # These three would each call another host.
            "--LabApp.news_url=",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
    )
