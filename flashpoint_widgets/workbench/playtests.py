"""The Playtests tab: the book's own widget, on the same stored results."""

import asyncio

import panel as pn

from ..components.assets import script_of
from ..components.wargame.playtests import SPEC
from ..runtime.served import served_book
from ..runtime.session import Session
from .panel_widget import SessionWidget, in_panel


class PlaytestsWidget(SessionWidget):
    _esm = in_panel(script_of(SPEC.id))

    def __init__(self) -> None:
        super().__init__(Session(SPEC, edition=served_book().published()))
        self._turn = asyncio.Lock()

    def receive(self, message: object) -> None:
        """Off the event loop, which visitors share, as a save is replayed to be read."""

        async def answer() -> None:
            async with self._turn:
                self.draw(await asyncio.to_thread(self._session.receive, message))

        pn.state.execute(answer)
