"""The day's steps: the lynch, then the cost of missed votes."""

from ..events import GM, PUBLIC
from ..tally import leaders, lynched
from .cycle import Cycle

_LARGE_TIE = 3


def lynch(cycle: Cycle) -> None:
    tied = leaders(cycle.moves.votes)
    victims = lynched(cycle.moves.votes, cycle.settings, cycle.dice)
    if len(tied) > 1:
        cycle.tell(PUBLIC, "tie", *tied, rule=cycle.settings.tie if victims else "none")
    if len(victims) > _LARGE_TIE:
        cycle.tell(GM, "large_tie", *victims)
    for seat in victims:
        cycle.kill(seat, "lynched")
    if not victims:
        cycle.tell(PUBLIC, "no_lynch")


def missed_votes(cycle: Cycle) -> None:
    for seat in filter(cycle.is_alive, cycle.moves.missed):
        player = cycle.position.players[seat]
        misses = player.misses + 1
        zombie = player.zombie or misses >= cycle.settings.zombie_after
        cycle.position = cycle.position.changed(seat, misses=misses, zombie=zombie)
        if misses >= cycle.settings.removal_after:
            cycle.tell(GM, "removal", seat, misses=misses)
            cycle.kill(seat, "auto-lynched")
        elif zombie and not player.zombie:
            cycle.tell(PUBLIC, "zombie", seat, misses=misses)
