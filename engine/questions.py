"""What each open question can change."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from .ballots import Ballots
from .readings import Reading
from .tally import if_alive


class Stake(IntEnum):
    """The weightiest thing that an answer can change."""

    LYNCH = 0
    NIGHT = 1
    MISS = 2
    NOTHING = 3


@dataclass(frozen=True)
class Question:
    reading: Reading
    stake: Stake

    @property
    def matters(self) -> bool:
        return self.stake is not Stake.NOTHING


def unsettled(readings: Sequence[Reading], owner: Callable[[Reading], Hashable]) -> list[Reading]:
    """The open readings that no later firm one from the same owner has replaced."""
    pending: dict[Hashable, list[Reading]] = {}
    for reading in readings:
        if reading.is_open:
            pending.setdefault(owner(reading), []).append(reading)
        elif reading.counts:
            pending.pop(owner(reading), None)
    return [reading for group in pending.values() for reading in group]


def is_provisional(votes: Sequence[Reading]) -> bool:
    return bool(unsettled(votes, lambda reading: reading.seat))


def possible_votes(readings: Sequence[Reading], living: Sequence[str]) -> dict[str, set[str | None]]:
    """Where each seat's vote could end up, whatever the GM answers."""
    possible: dict[str, set[str | None]] = {seat: {None} for seat in living}
    for reading in readings:
        widen(possible, reading, living)
    return {seat: {if_alive(target, living) for target in targets} for seat, targets in possible.items()}


def widen(possible: dict[str, set[str | None]], reading: Reading, living: Sequence[str]) -> None:
    """Takes one more reading into account."""
    verdict = reading.verdict
    if reading.seat not in possible:
        return
    if reading.is_open:
        unnamed = not (verdict.target or verdict.candidates or verdict.is_suggested)
        possible[reading.seat] |= {verdict.target, *verdict.candidates, *(living if unnamed else ())}
        if reading.flag:
            possible[reading.seat].add(None)  # the GM may void an edited or deleted vote
    elif reading.counts:
        possible[reading.seat] = {verdict.target}


def lynch_is_certain(possible: Mapping[str, set[str | None]]) -> bool:
    """Whether the same players lead under every mix of answers. It errs towards no."""
    least = Counter(
        target for targets in possible.values() if len(targets) == 1 for target in targets if target
    )
    most = Counter(target for targets in possible.values() for target in targets if target)
    top = max(least.values(), default=0)
    contenders = [target for target, total in most.items() if total >= top]
    return all(least[target] == most[target] for target in contenders) or (len(contenders) == 1 and top > 0)


def vote_questions(
    readings: Sequence[Reading], living: Sequence[str], excused: Iterable[str], ballots: Ballots
) -> list[Question]:
    possible = possible_votes(readings, living)
    live = unsettled(readings, lambda reading: reading.seat)
    certain = lynch_is_certain(ballots.weighed_options(possible))
    cannot_miss = set(excused)

    def stake(reading: Reading) -> Stake:
        targets = possible.get(reading.seat or "", set())
        if reading not in live or len(targets) < 2:
            return Stake.NOTHING
        if not certain:
            return Stake.LYNCH
        return Stake.MISS if None in targets and reading.seat not in cannot_miss else Stake.NOTHING

    return [Question(reading, stake(reading)) for reading in readings if reading.is_open]


def notices(readings: Iterable[Reading]) -> list[Question]:
    """They are listed with the questions, though no answer changes anything."""
    return [
        Question(replace(each, flag=each.notice), Stake.NOTHING)
        for each in readings
        if each.notice and not each.is_open
    ]
