"""Players who speak to a room as its page does, with no browser."""

import asyncio
import json
import secrets
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count
from threading import Thread
from urllib.parse import urlsplit

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from websockets.sync.client import connect

from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.hosts.rooms.handlers import COOKIE, routes
from flashpoint_widgets.hosts.rooms.hub import Hub
from flashpoint_widgets.hosts.rooms.lobby import Addresses
from flashpoint_widgets.hosts.rooms.store import Store
from flashpoint_widgets.runtime.session import Session


@contextmanager
def rooms_server(path):
    """The rooms' part of `flashpoint serve`, in this process. Gives its Hub, with a `url`."""
    sockets, loop, stop = bind_sockets(0, "127.0.0.1"), asyncio.new_event_loop(), asyncio.Event()
    hub = Hub(Store(path), Addresses("/rules/"))
    hub.url = f"http://127.0.0.1:{sockets[0].getsockname()[1]}/rules/"

    async def serve():
        server = HTTPServer(Application(routes(hub)), max_body_size=100_000)
        server.add_sockets(sockets)
        await stop.wait()
        server.stop()

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    thread = Thread(target=run)
    thread.start()
    try:
        yield hub
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
        hub.store.close()


def invitation(widget, inputs=None, *actions, edition=BOOK_EDITION):
    """What "Invite players" sends, after these actions in the widget."""
    session = Session(spec_of(widget), inputs, edition=edition)
    for name, arguments in actions:
        session.act(name, arguments)
    return session.receive({"type": "invite"})["link"]["fragment"]


class Player:
    """One browser. `heard` has the text of every message that it was sent."""

    def __init__(self, url, key=None):
        self.url, self.key = url, key or secrets.token_urlsafe(24)
        self.heard, self.views, self.socket = [], {}, None
        self._ids = (f"{secrets.token_hex(4)}-{n}" for n in count())

    def fetch(self, path, body=None, **headers):
        address = urlsplit(self.url)
        connection = HTTPConnection(address.netloc, timeout=60)
        try:
            headers = {"Cookie": f"{COOKIE}={self.key}", **headers}
            connection.request("POST" if body else "GET", address.path + path, body, headers)
            answer = connection.getresponse()
            return answer.status, answer.read().decode()
        finally:
            connection.close()

    def invite(self, fragment):
        return json.loads(self.fetch("room/new", fragment)[1])

    def join(self, code, **options):
        self.code, self.views = code, {}
        self.socket = connect(
            f"{self.url.replace('http', 'ws')}room/{code}/socket",
            additional_headers={"Cookie": f"{COOKIE}={self.key}"},
            proxy=None,
            max_queue=None,
            **options,
        ).__enter__()
        self.hear()
        return self

    def leave(self):
        if self.socket:
            self.socket.close()

    def hear(self):
        text = self.socket.recv(60)
        parts = json.loads(text)
        self.heard += [text] if parts else []
        self.views |= parts
        return parts

    def caught_up(self):
        self.socket.send('{"to": "ping"}')
        while self.hear():
            pass
        return self

    def until(self, condition):
        self.caught_up()
        while not condition(self):
            self.hear()
        return self

    @property
    def data(self):
        return self.views["game"]["data"]

    @property
    def lobby(self):
        return self.views["room"]

    def stamped(self, to, message):
        return {"to": to, "id": next(self._ids), "epoch": self.lobby["epoch"], **message}

    def send(self, message):
        """The view that answers it."""
        self.sent = message
        self.socket.send(json.dumps(message))
        while True:
            parts = self.hear()
            for name in ("refused", message["to"]):
                if parts.get(name, {}).get("ack") == message["id"]:
                    return parts[name]

    def tries(self, name, /, to="game", **arguments):
        """The refusal, or None."""
        self.caught_up()
        at = {"at": self.data["at"]} if to == "game" else {}
        message = {"type": "act", "name": name, "arguments": at | arguments}
        return self.send(self.stamped(to, message)).get("error")

    def does(self, name, /, to="game", **arguments):
        assert (refusal := self.tries(name, to, **arguments)) is None, refusal
        return self

    def sets(self, path, value):
        """The refusal, or None."""
        return self.send(self.stamped("game", {"type": "set", "changes": {path: value}}))["error"]

    def sits(self, seat, name):
        return self.does("sit", "room", seat=seat, name=name)

    def answers(self, *, on):
        return self.tries("answer", "room", request=self.caught_up().lobby["request"]["id"], on=on)

    def download(self, name):
        """As the arguments of an upload."""
        return self.send(self.stamped("game", {"type": "download", "name": name})).get("file")

    def battle_button(self):
        """The large one if it can be pressed, and otherwise the one that ends the round."""
        panel = self.data["panel"]
        buttons = [b for b in (panel["primary"], panel["secondary"]) if b and not b.get("off")]
        return buttons[-1 if self.data["refusal"] else 0]

    def takes_a_step(self):
        button = self.caught_up().battle_button()
        return self.does(button["act"], **button["args"])
