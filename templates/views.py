"""What a template is handed: plain data, and only what its audience may know."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

from ..engine.events import Audience, Event
from ..engine.posts import Post
from ..engine.readings import Reading
from ..engine.roster import Roster
from ..engine.tally import standing_votes, totals, trails

View = dict[str, object]


@dataclass(frozen=True)
class Count:
    """The public facts of a day's vote."""

    roster: Roster
    readings: Sequence[Reading]
    zone: tzinfo
    deadline: datetime | None = None
    last_post: Post | None = None
    away: Sequence[str] = ()
    misses: dict[str, int] | None = None
    provisional: bool = False


def count_view(count: Count) -> View:
    holder = count.roster.holder
    histories = trails(count.readings, count.roster.living)
    votes = standing_votes(count.readings, count.roster.living)

    def voter(seat: str) -> View:
        steps = [_step(reading, holder) for reading in histories[seat]]
        return {"name": holder(seat), "steps": steps, "misses": (count.misses or {}).get(seat, 0)}

    def wagon(target: str, total: int) -> View:
        seats = [seat for seat in votes if votes[seat] == target]
        seats.sort(key=lambda seat: count.readings.index(histories[seat][-1]))
        return {"target": holder(target), "total": total, "voters": [voter(seat) for seat in seats]}

    post = count.last_post
    return {
        "wagons": [wagon(*total) for total in totals(votes)],
        "not_voting": [voter(seat) for seat in votes if votes[seat] is None and seat not in count.away],
        "away": [holder(seat) for seat in count.away],
        "as_of": post and {"number": post.number, "url": post.url, "time": local(post.time, count.zone)},
        "deadline": local(count.deadline, count.zone),
        "provisional": count.provisional,
    }


def _step(reading: Reading, holder: Callable[[str], str]) -> View:
    source, target = reading.source, reading.verdict.target
    return {
        "target": target and holder(target),
        "number": source.number,
        "url": source.url,
        "by_gm": source.post is None,
    }


def events_view(events: Iterable[Event], roster: Roster, may_know: Callable[[Audience], bool]) -> list[View]:
    return [
        {"kind": event.kind, "players": [roster.holder(seat) for seat in event.seats], **event.facts}
        for event in events
        if may_know(event.audience)
    ]


def local(time: datetime | None, zone: tzinfo) -> datetime | None:
    return time and time.astimezone(zone)
