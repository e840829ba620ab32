"""Slowing down guesses at a password."""

from datetime import datetime, timedelta
from threading import Lock

_LONGEST_WAIT = timedelta(minutes=15)
_FORGOTTEN_AFTER = timedelta(hours=1)


class Throttle:
    def __init__(self, free_tries: int) -> None:
        self._free_tries = free_tries
        self._tries: dict[str, tuple[int, datetime]] = {}
        self._lock = Lock()

    def attempt(self, key: str, now: datetime) -> timedelta:
        """How long the key must still wait. If not at all, the try is counted now, so that none can race."""
        with self._lock:
            self._tries = {
                each: tried for each, tried in self._tries.items() if now - tried[1] < _FORGOTTEN_AFTER
            }
            tries, last = self._tries.get(key, (0, now))
            over = tries - self._free_tries
            wait = (
                min(timedelta(seconds=5 * 2 ** min(over, 10)), _LONGEST_WAIT) if over >= 0 else timedelta(0)
            )
            if now >= last + wait:
                self._tries[key] = tries + 1, now
            return max(last + wait - now, timedelta(0))

    def forgive(self, key: str, *, wholly: bool) -> None:
        with self._lock:
            tries, last = self._tries.pop(key, (0, None))
            if last and not wholly:
                self._tries[key] = tries - 1, last
