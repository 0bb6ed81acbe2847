"""A visitor with no browser, who speaks to a page's kernel as Voila's script does."""

import json
import re
import urllib.request
from uuid import uuid4

from websockets.sync.client import connect


def fetch(url):
    with urllib.request.urlopen(url, timeout=240) as response:
        return response.read().decode()


class Visitor:
    def __init__(self, site_url, html):
        self.html = html
        self._url = site_url
        self._kernel = re.search(r'"kernelId": "([\w-]+)"', html)[1]
        address = f"ws{site_url[4:]}api/kernels/{self._kernel}/channels?session_id={uuid4()}"
        self._connection = connect(address, max_size=None, open_timeout=120, proxy=None)
        self.heard = []

    def __enter__(self):
        self.socket = self._connection.__enter__()
        return self

    def __exit__(self, *_):
        self.socket.close()

    @property
    def models(self):
        """The page's widgets, in order."""
        return re.findall(r'"model_id": "(\w+)"', self.html)

    def send(self, kind, content, metadata=None):
        header = {"msg_id": str(uuid4()), "msg_type": kind, "session": "test", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": metadata or {}}
        self.socket.send(json.dumps({**message, "content": content, "channel": "shell"}))

    def ask(self, model, message):
        """Send a widget a message, and wait for the view that answers it."""
        ack = uuid4().hex
        data = {"method": "custom", "content": {**message, "id": ack}}
        self.send("comm_msg", {"comm_id": model, "data": data})
        for _ in range(1000):
            self.heard.append(self.socket.recv(timeout=120))
            state = json.loads(self.heard[-1])["content"].get("data", {}).get("state", {})
            if state.get("view", {}).get("ack") == ack:
                return state["view"]
        raise AssertionError("no answer came")

    def leave(self):
        """As a page does when it closes."""
        token = uuid4().hex
        request = urllib.request.Request(
            f"{self._url}voila/api/shutdown/{self._kernel}",
            data=f"_xsrf={token}".encode(),
            headers={"Cookie": f"_xsrf={token}"},
        )
        urllib.request.urlopen(request, timeout=120).close()
