"""What a trial reports."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    text: str
    holds: bool
    is_timing: bool = False  # it depends on the machine, so a miss does not fail the run
    details: Sequence[str] = ()


class Miss(Exception):
    """The product did something wrong, and the trial cannot go on."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Miss(otherwise)
