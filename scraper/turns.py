"""The pause between requests, which everyone who reads the same forum shares."""

import time
from collections.abc import Callable
from math import inf
from threading import Lock


class Turns:
    def __init__(self) -> None:
        self._queue = Lock()
        self._latest = -inf  # when a request last began or ended

    def wait(self, delay: float, sleep: Callable[[float], None]) -> None:
        """Nobody waits for another's answer, so a request that hangs holds up no other."""
        with self._queue:
            sleep(max(0.0, self._latest + delay - time.monotonic()))
            self.mark()

    def mark(self) -> None:
        self._latest = time.monotonic()


_BY_BOARD: dict[str, Turns] = {}


def turns_at(board: str) -> Turns:
    return _BY_BOARD.setdefault(board, Turns())
