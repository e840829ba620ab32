"""Who has won."""

from dataclasses import replace

from ..events import GM, PUBLIC
from ..position import Position
from .cycle import Cycle, living_packs, revealed

VILLAGE = "village"
DRAW = "draw"


def _sides(position: Position) -> tuple[int, int]:
    """How many goodies and baddies are alive."""
    baddies = sum(bool(position.players[seat].pack) for seat in position.living)
    return len(position.living) - baddies, baddies


def winner(position: Position) -> str | None:
    goodies, baddies = _sides(position)
    packs = living_packs(position)
    if not packs:
        return VILLAGE if goodies else DRAW
    return packs[0] if len(packs) == 1 and baddies >= goodies else None


def check_win(cycle: Cycle) -> None:
    position = cycle.position
    goodies, baddies = _sides(position)
    side = winner(position)
    cycle.tell(
        GM, "win_check", goodies=goodies, baddies=baddies, packs=len(living_packs(position)), side=side
    )
    if side is None:
        return
    winners = tuple(seat for seat, player in position.players.items() if (player.pack or VILLAGE) == side)
    cycle.position = replace(position, winner=side, winners=winners)
    cycle.tell(PUBLIC, "win", *winners, side=side)
    for seat in position.living:
        cycle.tell(PUBLIC, "survivor", seat, **revealed(position.players[seat]))
