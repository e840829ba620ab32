"""Polling several games, faster near a deadline. Its log names no role, order or secret."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from ..engine.errors import BadInput, describe
from ..engine.schedule import cutoff
from ..state.notes import Reads
from .clock import SYSTEM_CLOCK, Clock
from .credentials import load_credentials
from .game import Game, Timing, open_game
from .polling import poll

log = logging.getLogger("wolfclerk")

# The time left to the deadline, and the pause between polls from then on.
_PACE = ((timedelta(minutes=5), timedelta(seconds=20)), (timedelta(minutes=30), timedelta(minutes=1)))
_USUAL_PAUSE = timedelta(minutes=5)
_PAUSE_WHEN_OVERDUE = timedelta(minutes=1)
_UPDATE_EXPECTED = timedelta(hours=1)
_MOST_AT_ONCE = 32  # games
_TICK = 3  # seconds
_STUCK_AFTER = 900  # seconds


def next_poll(reads: Reads, timing: Timing, now: datetime) -> datetime:
    if reads.tried is None or reads.tried > now:
        return now
    closes = cutoff(timing.deadline)
    if timing.closed:  # the update is expected soon after, and opens the next day
        due = reads.tried + (_PAUSE_WHEN_OVERDUE if now - closes < _UPDATE_EXPECTED else _USUAL_PAUSE)
    elif reads.tried >= closes:
        due = reads.tried + _PAUSE_WHEN_OVERDUE
    else:
        pause = next((pause for left, pause in _PACE if timing.deadline - now <= left), _USUAL_PAUSE)
        due = min(reads.tried + pause, closes)
    return max(due, reads.wait_until or due)


class _Stopping(BaseException):
    """Ends a read between two requests. It is no failure, so it raises no alarm."""


class Worker:
    def __init__(self, paths: Sequence[Path], clock: Clock = SYSTEM_CLOCK) -> None:
        # A tick is rightly skipped while the one before it is still reading.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        self._stop = threading.Event()
        self._clock = replace(clock, sleep=self._sleep)
        self._last_said: dict[Path, str] = {}
        self._last_seen: dict[Path, float] = {}
        self._scheduler = BackgroundScheduler(
            timezone=UTC, executors={"default": ThreadPoolExecutor(_MOST_AT_ONCE)}
        )
        for path in paths:
            self.add(path)

    @property
    def paths(self) -> list[Path]:
        return list(self._last_seen)

    def add(self, path: Path) -> None:
        """Bad input is refused now, and not in a log at night."""
        if path.resolve() in (each.resolve() for each in self.paths):
            return
        with open_game(path, self._clock) as game:
            if not game.ending():  # its login may have been erased
                load_credentials(game.file.forum.login, path.parent, f"{path}: forum.login")
        self._last_seen[path] = time.monotonic()
        options = {"next_run_time": datetime.now(UTC), "misfire_grace_time": None, "coalesce": True}
        self._scheduler.add_job(self.attend, "interval", [path], seconds=_TICK, **options)

    def is_healthy(self) -> bool:
        return all(time.monotonic() - seen < _STUCK_AFTER for seen in list(self._last_seen.values()))

    @contextmanager
    def running(self) -> Iterator[None]:
        self._scheduler.start()
        try:
            yield
        finally:
            self._stop.set()
            self._scheduler.shutdown()

    def attend(self, path: Path) -> None:
        """Polls the game if it is due. No failure of one game reaches another."""
        try:
            with open_game(path, self._clock) as game:
                self._attend(game)
        except _Stopping:
            return
        except BadInput:  # its message could name a role
            self._say(path, logging.ERROR, f"cannot run; `wolfclerk poll {path}` says why")
        except Exception as error:  # noqa: BLE001
            self._say(path, logging.ERROR, f"ALARM: {describe(error)}")
        self._last_seen[path] = time.monotonic()

    def _attend(self, game: Game) -> None:
        path, now = game.file.path, game.clock.now()
        if game.ending():
            self._say(path, logging.INFO, "the game is over")
        elif now >= next_poll(game.reads, game.timing(), now):
            done = poll(game)
            if done.posts or done.messages or done.closed or done.published:
                self._last_said.pop(path, None)
                self._say(path, logging.INFO, done.summary())
            else:
                self._say(path, logging.INFO, "nothing new")

    def _say(self, path: Path, level: int, message: str) -> None:
        if self._last_said.get(path) != message:
            log.log(level, "%s: %s", path, message)
        self._last_said[path] = message

    def _sleep(self, seconds: float) -> None:
        if self._stop.wait(seconds):
            raise _Stopping
