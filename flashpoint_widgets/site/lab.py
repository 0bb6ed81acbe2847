"""The chapters in JupyterLab."""

import shutil
from pathlib import Path

from flashpoint_engine import InvalidInputError

from ..shared.contents import BOOK, INSTALLED, chapters
from .ports import LOOPBACK, listen_on


def writable_copy(folder: Path) -> Path:
    """The chapters in `folder`. One that is already there holds the reader's work, and is kept."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for chapter in chapters().values():
            if not (folder / chapter.href).exists():
                shutil.copyfile(chapter.path, folder / chapter.href)
    except OSError as error:
        raise InvalidInputError(f"cannot copy the book to {folder}: {error.strerror}") from None
    return folder


def open_lab(port: int | None, folder: Path | None, *, open_browser: bool) -> None:
    sockets = listen_on(port, usual=8888)
    port = sockets[0].getsockname()[1]
    for socket in sockets:
        socket.close()
    root = writable_copy(folder or Path.home() / "flashpoint-book") if folder or INSTALLED else BOOK
    print(f"The chapters are in {root}", flush=True)

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={root.resolve()}",
            f"--ServerApp.ip={LOOPBACK}",
            f"--ServerApp.port={port}",
            "--ServerApp.port_retries=0",
            "--ServerApp.allow_root=True",
            f"--ServerApp.jpserver_extensions={__package__}.extension=True",
            f"--LabApp.open_browser={open_browser}",
            "--LabApp.default_url=/lab/tree/index.ipynb",
            # These three would each call another host.
            "--LabApp.news_url=",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
    )
