import http.client
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.driving import serve, wait_until
from tests.visitor import Visitor, fetch

pytestmark = pytest.mark.slow
CROWD, IDLE = 25, 2


def few_files():
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))


def test_a_crowd_is_served_and_its_kernels_go_however_it_leaves():
    with serve(preexec_fn=few_files if os.name == "posix" else None) as site, ExitStack() as stack:
        wait_until(lambda: len(site.kernels()) == IDLE)

        def arrive(place):
            visitor = stack.enter_context(Visitor(site.url, fetch(site.url)))
            change = {"type": "set", "changes": {"attacker.models": place + 1}}
            return visitor, visitor.ask(visitor.models[3], change)

        with ThreadPoolExecutor(CROWD) as pool:
            crowd = list(pool.map(arrive, range(CROWD)))
        models = [view["saved"]["inputs"]["attacker"]["models"] for _, view in crowd]
        assert models == list(range(1, CROWD + 1))
        assert len(site.kernels()) >= CROWD

        # One who leaves before the page has loaded, and one who never connects.
        impatient = http.client.HTTPConnection(urlsplit(site.url).netloc)
        impatient.request("GET", "/wargame-sight.ipynb")
        impatient.getresponse().read(100)
        impatient.close()
        fetch(site.url + "credits.ipynb")
        for place, (visitor, _) in enumerate(crowd):
            if place % 3 == 0:
                visitor.leave()
            elif place % 3 == 1:
                visitor.socket.socket.shutdown(socket.SHUT_RDWR)
            else:
                # Still connected, but silent: a phone out of range.
                visitor.socket.protocol.data_to_send = list
        assert wait_until(lambda: len(site.kernels()) == IDLE, seconds=60)
        assert "Traceback" not in site.log
