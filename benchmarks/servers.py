"""The servers under measurement: the project's, and stock Voila on the same chapters."""

import asyncio
import gzip
import os
import shutil
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil

from flashpoint_widgets.runtime.contents import BOOK
from tests.driving import Server, free_port


@contextmanager
def stock():
    command = [sys.executable, "-m", "voila", str(BOOK), "--no-browser", "--Voila.ip=127.0.0.1"]
    with Server([*command, f"--port={free_port()}"]) as server:
        server.url += "voila/render/"
        yield server


@contextmanager
def binder(*, tuned: bool):
    """Jupyter Server with Voila as an extension, with or without the settings of binder/."""
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(BOOK, Path(home, "book"))
        if tuned:
            Path(home, ".jupyter").mkdir()
            shutil.copy(BOOK.parent / "binder/jupyter_server_config.json", Path(home, ".jupyter"))
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", "--port=0", "--IdentityProvider.token="]
        with Server(command, cwd=home, env={**os.environ, "HOME": home}) as server:
            server.url = server.url.partition("lab")[0] + "voila/render/book/"
            yield server


@contextmanager
def gzip_host(files: dict[str, bytes]):
    """A file host that compresses, as GitHub Pages does. `sent` has each answer's time and size."""
    zipped, sent = {f"/{path}": gzip.compress(data, 6) for path, data in files.items()}, []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            path = urlsplit(self.path).path
            body = zipped.get(path, b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", guess_type(path)[0] or "application/octet-stream")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body)
            sent.append((1000 * time.time(), len(body)))

        def log_message(self, *_) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{host.server_port}/", sent=sent)
        host.shutdown()


@contextmanager
def delayed(server, round_trip: float):
    """The server at another address, to which each way takes half of `round_trip` seconds."""
    port, loop = urlsplit(server.url).port, asyncio.new_event_loop()

    async def carry(source, target):
        with suppress(ConnectionError):
            while data := await source.read(1 << 20):
                loop.call_later(round_trip / 2, target.write, data)
        loop.call_later(round_trip / 2, target.close)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    line = asyncio.run_coroutine_threadsafe(starting, loop).result()
    near = line.sockets[0].getsockname()[1]
    yield SimpleNamespace(url=server.url.replace(f":{port}/", f":{near}/"))
    loop.call_soon_threadsafe(line.close)


def family(server: Server) -> list[psutil.Process]:
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def megabytes(server: Server) -> float:
    """Resident memory, which counts a shared library once in every process that has it."""
    return sum(process.memory_info().rss for process in family(server)) / 1e6


def rest(seconds: float = 5) -> None:
    """Long enough for a server to end the last reader's kernel and warm another."""
    time.sleep(seconds)
