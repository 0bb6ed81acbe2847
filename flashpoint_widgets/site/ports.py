"""Finding a port to listen on."""

import errno
import socket

from tornado.netutil import bind_sockets

from flashpoint_engine.core.errors import InvalidInputError

LOOPBACK = "127.0.0.1"
_TRIES = 20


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
