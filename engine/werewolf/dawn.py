"""What is settled once the night's acts are done."""

from ..events import GM
from .cycle import Cycle

_QUIET = "deadlines without a death"
_TOO_QUIET = 3


def deliver_findings(cycle: Cycle) -> None:
    for finding in cycle.findings:
        (recipient,) = finding.audience.seats
        if cycle.is_alive(recipient):
            cycle.events.append(finding)
        else:
            cycle.tell(GM, "withheld", recipient)


def remember_targets(cycle: Cycle) -> None:
    for seat in cycle.position.players:
        cycle.position = cycle.position.changed(seat, last_targets=cycle.performed.get(seat, {}))


def watch_for_stalemate(cycle: Cycle, *, anyone_died: bool) -> None:
    quiet = 0 if anyone_died else cycle.position.counters.get(_QUIET, 0) + 1
    cycle.count(_QUIET, quiet)
    if quiet >= _TOO_QUIET:
        cycle.tell(GM, "stalemate", deadlines=quiet)
