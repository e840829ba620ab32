"""The order in which a deadline is resolved. A death takes effect at its step."""

from collections.abc import Callable

from . import day
from .cycle import Cycle
from .roles import guardian_angel, seer, werewolf

Step = Callable[[Cycle], None]

DAY: tuple[Step, ...] = (
    day.lynch,
    day.missed_votes,
)

NIGHT: tuple[Step, ...] = (
    seer.scan,
    guardian_angel.guard,
    werewolf.hunt,
)
