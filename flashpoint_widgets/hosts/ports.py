"""The port to listen on. It never changes unasked: a browser keeps the reader's work for each."""

import errno
import socket
from ipaddress import ip_address

import psutil
from tornado.netutil import bind_sockets

from flashpoint_engine.core.errors import InvalidInputError

LOOPBACK = "127.0.0.1"


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def addresses_of(listening: socket.socket) -> list[str]:
    """What to type to reach a socket, with this machine's own address first."""
    host, port = listening.getsockname()[:2]
    hosts = [host]
    if ip_address(host).is_unspecified:
        cards = (entry for card in psutil.net_if_addrs().values() for entry in card)
        own = {ip_address(e.address) for e in cards if e.family == listening.family}
        hosts = [
            str(ip)
            for ip in sorted(own, key=lambda ip: (not ip.is_loopback, ip))
            if not ip.is_link_local
        ]
    return [url_of(host, port) for host in hosts]


def listen_on(port: int, host: str = LOOPBACK) -> list[socket.socket] | None:
    """None if it is in use."""
    try:
        return bind_sockets(port, host)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            return None
        raise InvalidInputError(f"cannot listen on {host} port {port}: {error.strerror}") from None


def busy(port: int, user: str) -> InvalidInputError:
    return InvalidInputError(
        f"port {port} is already in use by {user}. Stop that, and try again. You can choose "
        "another port with --port, but your browser keeps your house rules and saves for each "
        "port, so you would not find them there."
    )
