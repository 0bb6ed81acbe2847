import asyncio
import re
import signal
import urllib.error
import urllib.request

import psutil
import pytest
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from flashpoint_widgets.workbench import LARGEST_FRAME
from tests.driving import FLASHPOINT, Server, wait_until


def start():
    return Server([*FLASHPOINT, "workbench", "--port", "0", "--no-browser"])


def fetch(url):
    with urllib.request.urlopen(url) as response:
        return response.read().decode()


def children(server):
    found = psutil.Process(server.process.pid).children()
    return [child for child in found if "flashpoint_widgets.workbench" in child.cmdline()]


@pytest.fixture(scope="module")
def server():
    with start() as server:
        yield server


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_starts_on_first_use_on_loopback_and_ends_with_the_site(stop):
    with start() as server:
        assert server.url.endswith("/workbench/")
        assert children(server) == []
        assert "The workbench" in fetch(server.url)
        [child] = children(server)
        listening = {c.laddr.ip for c in child.net_connections() if c.status == "LISTEN"}
        assert listening == {"127.0.0.1"}
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
        assert wait_until(lambda: not child.is_running(), seconds=5)


@pytest.mark.parametrize(
    "path", ["autoload.js", "metadata", "static/nothing.js", "static/../ws", "../proxy/1/"]
)
def test_only_the_page_and_its_files_are_served(server, path):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        fetch(server.url + path)
    with refusal.value as response:
        assert response.code == 404
        assert b"site-packages" not in response.read()


def test_bokeh_takes_our_list_of_handlers(server):
    """Its own list has /metadata, and a socket that delays each answer."""
    fetch(server.url)
    [child] = children(server)
    [port] = {c.laddr.port for c in child.net_connections() if c.status == "LISTEN"}
    with pytest.raises(urllib.error.HTTPError) as refusal:
        fetch(f"http://127.0.0.1:{port}/metadata")
    with refusal.value as response:
        assert response.code == 404


def test_the_socket_refuses_another_origin_and_an_outsize_message(server):
    token = re.search(r'"token":"([^"]+)"', fetch(server.url))[1]
    url = server.url.replace("http", "ws") + "ws"

    async def talk():
        foreign = HTTPRequest(url, headers={"Origin": "http://elsewhere.invalid"})
        with pytest.raises(HTTPClientError, match="403"):
            await websocket_connect(foreign, subprotocols=["bokeh", token])
        socket = await websocket_connect(url, subprotocols=["bokeh", token], compression_options={})
        assert "ACK" in await socket.read_message()
        await socket.write_message("x" * (LARGEST_FRAME + 1))
        while await socket.read_message() is not None:
            pass
        socket.close()
        return socket.close_code

    assert asyncio.run(asyncio.wait_for(talk(), 60)) == 1009
