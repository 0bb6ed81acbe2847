"""Finding a port to listen on."""

import errno
import socket
from ipaddress import ip_address

import psutil
from tornado.netutil import bind_sockets

from flashpoint_engine.core.errors import InvalidInputError

LOOPBACK = "127.0.0.1"
_TRIES = 20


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
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts]


def listen_on(port: int | None, usual: int, host: str = LOOPBACK) -> list[socket.socket]:
    """Sockets on `port`, or if none was asked for, on the first free port from `usual`."""
    for candidate in range(usual, usual + _TRIES) if port is None else [port]:
        try:
            return bind_sockets(candidate, host)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                reason = f"cannot listen on {host} port {candidate}: {error.strerror}"
                raise InvalidInputError(reason) from None
    raise InvalidInputError(f"port {port or usual} is already in use; choose another with --port")
