"""The websocket between a page and its kernel."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Without TCP_NODELAY, each answer to a slider waits some 40 ms for an acknowledgement."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


class VisitorConnection(PromptConnection):
    """Keeps back what a kernel prints or raises, since that can hold the server's paths."""

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        _, (_signature, header, *_) = self.session.feed_identities(outgoing_msg)
        if self.session.unpack(header)["msg_type"] not in ("stream", "error", "execute_input"):
            super().handle_outgoing_message(stream, outgoing_msg)
