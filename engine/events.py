"""What happened at a deadline, and who may know it."""

from dataclasses import dataclass, field
from typing import Literal

DEATH = "death"
FINDING = "finding"


@dataclass(frozen=True)
class Audience:
    scope: Literal["public", "gm", "seats"]
    seats: tuple[str, ...] = ()


PUBLIC = Audience("public")
GM = Audience("gm")


def only(*seats: str) -> Audience:
    """One player, or the members of a pack."""
    return Audience("seats", seats)


@dataclass(frozen=True)
class Event:
    kind: str
    audience: Audience
    seats: tuple[str, ...] = ()  # whom it is about
    facts: dict[str, str | int | None] = field(default_factory=dict)
