"""A day whose voting ends as soon as one player has a majority."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..questions import unsettled, widen
from ..readings import Reading

AFTER_THE_MAJORITY = "late: a majority had ended the day"


def _posts(readings: Sequence[Reading]) -> Iterator[list[Reading]]:
    """Only a post's last word is a vote, so a majority is looked for between posts."""
    for post, group in groupby(readings, key=lambda each: each.source.post):
        together = list(group)
        yield from [together] if post else ([entry] for entry in together)


def hammer(readings: Sequence[Reading], voters: Sequence[str]) -> Reading | None:
    """The vote that first gave someone more than half of the voters."""
    votes: dict[str | None, str | None] = {}
    for post in _posts(readings):
        if cast := [each for each in post if each.counts and each.seat in voters]:
            target = votes[cast[-1].seat] = cast[-1].verdict.target
            if target and 2 * list(votes.values()).count(target) > len(voters):
                return cast[-1]
    return None


def until_the_majority(readings: Sequence[Reading], voters: Sequence[str]) -> list[Reading]:
    """Whatever comes after it is ignored, unless the GM has ruled on it."""
    last = hammer(readings, voters)
    end = next((place for place, each in enumerate(readings, 1) if each is last), len(readings))
    return [
        *readings[:end],
        *(each if each.ruled else each.overruled(AFTER_THE_MAJORITY) for each in readings[end:]),
    ]


def could_move_the_majority(readings: Sequence[Reading], voters: Sequence[str]) -> list[Reading]:
    """The open readings whose answers could make or unmake a majority, even if a later vote replaced them."""
    possible: dict[str, set[str | None]] = {seat: {None} for seat in voters}
    seen: list[Reading] = []
    found: list[Reading] = []
    for post in _posts(readings):
        for reading in post:
            widen(possible, reading, voters)
        seen += (each for each in post if each.is_open or each.counts)
        least = Counter(next(iter(targets)) for targets in possible.values() if len(targets) == 1)
        most = Counter(target for targets in possible.values() for target in targets if target)
        if any(2 * least[target] <= len(voters) < 2 * total for target, total in most.items()):
            found += (each for each in unsettled(seen, lambda each: each.seat) if each not in found)
    return found
