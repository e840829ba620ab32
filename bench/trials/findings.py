"""What a trial reports."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Finding:
    text: str
    holds: bool
    is_timing: bool = False  # it depends on the machine, so a miss does not fail the run
    details: Sequence[str] = ()


@dataclass
class Outcome:
    """Of one game, or one kill."""

    counts: Counter[str] = field(default_factory=Counter)
    miss: str | None = None


def summed(outcomes: Sequence[Outcome]) -> tuple[Counter[str], list[str]]:
    counts = sum((each.counts for each in outcomes), Counter[str]())
    return counts, [each.miss for each in outcomes if each.miss]


class Miss(Exception):
    """The product did something wrong, and the trial cannot go on."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Miss(otherwise)
