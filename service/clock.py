"""Time, as something that can be passed in."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime


def _system_time() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Clock:
    now: Callable[[], datetime] = _system_time
    sleep: Callable[[float], None] = time.sleep


SYSTEM_CLOCK = Clock()


def iso(instant: datetime | None) -> str | None:
    return f"{instant.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if instant else None
