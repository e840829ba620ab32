"""What a GM can decide. A decision is a stored fact, so undoing one is just withdrawing it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal, TypeVar

from .readings import Reading, Source, Status, Verdict


@dataclass(frozen=True)
class Ruling:
    """An answer to a question, or an override of any other reading."""

    key: str
    revision: str
    counts: bool
    target: str | None = None
    days: tuple[date, ...] = ()
    kind: Literal["ruling"] = "ruling"


@dataclass(frozen=True)
class Entry:
    """A vote, order or absence that the GM enters for a seat."""

    seat: str
    action: str
    at: datetime
    target: str | None = None
    days: tuple[date, ...] = ()
    kind: Literal["entry"] = "entry"


@dataclass(frozen=True)
class Substitution:
    seat: str
    newcomer: str
    since: datetime
    kind: Literal["substitution"] = "substitution"


@dataclass(frozen=True)
class NewDeadline:
    phase: int
    at: datetime
    kind: Literal["deadline"] = "deadline"


@dataclass(frozen=True)
class NewRole:
    seat: str
    role: str
    pack: str | None = None
    kind: Literal["role"] = "role"


@dataclass(frozen=True)
class NewSetting:
    name: str
    value: bool | int | str | list[str]
    kind: Literal["setting"] = "setting"


@dataclass(frozen=True)
class Modkill:
    seat: str
    at: datetime
    kind: Literal["modkill"] = "modkill"


@dataclass(frozen=True)
class Publication:
    at: datetime
    kind: Literal["publication"] = "publication"


Decision = Ruling | Entry | Substitution | NewDeadline | NewRole | NewSetting | Modkill | Publication

_Kind = TypeVar("_Kind")


def of_kind(kind: type[_Kind], decisions: Iterable[Decision]) -> list[_Kind]:
    return [decision for decision in decisions if isinstance(decision, kind)]


def entered(entry: Entry) -> Reading:
    verdict = Verdict(Status.COUNTED, "entered by the GM", entry.target, days=entry.days)
    return Reading("", entry.action, entry.seat, Source(entry.seat, entry.at), verdict)


def with_modkills(readings: Iterable[Reading], modkills: Iterable[Modkill]) -> list[Reading]:
    """From the moment of a modkill, the seat can neither act nor be named. What came before stands."""
    times = {modkill.seat: modkill.at for modkill in modkills}

    def judged(reading: Reading) -> Reading:
        for seat in (reading.seat, reading.verdict.target):
            if seat in times and reading.time > times[seat]:
                return replace(reading, verdict=reading.verdict.ignored(f"{seat} is dead"), flag=None)
        return reading

    return list(map(judged, readings))


def with_rulings(readings: Iterable[Reading], rulings: Iterable[Ruling]) -> list[Reading]:
    latest = {ruling.key: ruling for ruling in rulings}
    return [_ruled(each, latest[each.key]) if each.key in latest else each for each in readings]


def _ruled(reading: Reading, ruling: Ruling) -> Reading:
    if ruling.counts:
        backups = reading.verdict.backups if ruling.target == reading.verdict.target else ()
        verdict = Verdict(Status.COUNTED, "the GM's ruling", ruling.target, backups=backups, days=ruling.days)
    else:
        verdict = reading.verdict.ignored("the GM's ruling")
    stale = ruling.revision != reading.source.revision
    return replace(
        reading, verdict=verdict, flag="it changed after your ruling, which stands" if stale else None
    )
