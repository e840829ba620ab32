"""What the headers of a forum's answers say about time."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

_DEFAULT_WAIT = 60
_LONGEST_WAIT = 6 * 3600


@dataclass
class Dates:
    """Gathered over one visit."""

    lead: float | None = None  # the seconds by which our clock is ahead of the forum's, if it gave the time
    earliest: datetime | None = None  # by the forum's clock, no page was made before this
    stalest: int = 0  # the longest that any page had lain in a cache, in seconds

    def note(self, headers: Mapping[str, str], sent: datetime, received: datetime) -> None:
        age = int(text[:9]) if (text := headers.get("Age", "")).isdecimal() else 0
        self.stalest = max(self.stalest, age)
        if date := date_of(headers):
            made = date - timedelta(seconds=age)  # some caches put a new date on an old page
            self.earliest = min(made, self.earliest or made)
            if not age:
                lead = _lead(date, sent, received)
                self.lead = min(lead, lead if self.lead is None else self.lead, key=abs)


def date_of(headers: Mapping[str, str]) -> datetime | None:
    return _date(headers.get("Date", ""))


def _lead(date: datetime, sent: datetime, received: datetime) -> float:
    """The header drops its fraction of a second, and was written at some time during the request."""
    if sent >= date + timedelta(seconds=1):
        return (sent - date).total_seconds()
    return min(0.0, (received - date).total_seconds())


def wait_asked(headers: Mapping[str, str], now: datetime) -> float:
    """Retry-After in seconds. A date in it is by the forum's clock."""
    asked = headers.get("Retry-After", "").strip()
    seconds: float = _DEFAULT_WAIT
    if until := _date(asked):
        seconds = (until - (date_of(headers) or now)).total_seconds()
    with suppress(ValueError):
        seconds = int(asked)
    return min(max(seconds, 0), _LONGEST_WAIT)


def _date(header: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return date.replace(tzinfo=date.tzinfo or UTC)
