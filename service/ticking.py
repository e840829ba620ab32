"""A steady tick that outlasts any change of the clock."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler

_LONGEST_WAIT = 1.0  # seconds


class _Scheduler(BackgroundScheduler):  # type: ignore[misc]
    def _process_jobs(self) -> float:
        """When a fast clock is put right, APScheduler would sleep until it showed the old time again."""
        for job in self.get_jobs():
            if job.next_run_time > (now := datetime.now(UTC)) + job.trigger.interval:
                job.modify(next_run_time=now)
        wait: float | None = super()._process_jobs()
        return _LONGEST_WAIT if wait is None else min(wait, _LONGEST_WAIT)


@contextmanager
def ticking(tick: Callable[[], None], seconds: float) -> Iterator[None]:
    logging.getLogger("apscheduler").setLevel(logging.ERROR)  # a tick is rightly skipped on a busy machine
    scheduler = _Scheduler(timezone=UTC)
    options = {"next_run_time": datetime.now(UTC), "misfire_grace_time": None, "coalesce": True}
    scheduler.add_job(tick, "interval", seconds=seconds, **options)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown()
