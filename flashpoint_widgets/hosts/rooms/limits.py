"""How much the server gives to rooms."""

from time import monotonic

MOST_ROOMS = 500
MOST_HOSTED = 20
"""Rooms that one browser has opened."""
MOST_SEATS = 25
MOST_PAGES = 50
"""Open in one room. Past that, only a seat's holder or the host gets in."""
MOST_TABS = 5
"""Of one browser, in one room."""
LONGEST_NAME = 18
LONGEST_MESSAGE = 20_000
"""Characters."""
IDLE_DAYS = 30
MESSAGES_A_SECOND = 40
NEW_ROOMS_A_MINUTE = 60


class Allowance:
    """A token bucket: `most` at once, and as many again in every `seconds`."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._rate = most, most / seconds
        self._left, self._when = float(most), monotonic()

    def take(self) -> bool:
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._when) * self._rate)
        self._when = now
        if allowed := self._left >= 1:
            self._left -= 1
        return allowed
