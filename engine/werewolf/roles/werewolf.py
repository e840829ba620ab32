"""The werewolves attack once a night. Several packs take turns."""

from ...events import GM
from ...position import Position
from ...ruleset import Ability
from ..cycle import Cycle, living_packs
from ..role import Role

_NEXT_TURN = "next hunt turn"


def _queries(position: Position, wolf: str, target: str) -> str | None:
    same_pack = position.players[wolf].pack == position.players[target].pack
    return "the target is in the sender's own pack" if same_pack else None


HUNT = Ability("hunt", ("hunt", "kill", "eat", "attack", "maul"), per_pack=True, queries=_queries)
ROLE = Role("werewolf", (HUNT,), in_pack=True)


def hunt(cycle: Cycle) -> None:
    """The order is the pack's, so it runs even if its sender was lynched."""
    on_duty = _take_turn(cycle)
    for order in cycle.orders(HUNT):
        pack = cycle.position.players[order.seat].pack
        if pack != on_duty:
            lives = pack in living_packs(cycle.position)
            cycle.void(order, "it is another pack's night" if lives else "the pack is dead")
        elif target := cycle.perform(order):
            cycle.attack(target, "hunted")


def _take_turn(cycle: Cycle) -> str | None:
    """The pack whose night it is. A pack that is gone loses its turns to the next."""
    packs = sorted({player.pack for player in cycle.position.players.values() if player.pack})
    chosen = cycle.settings.hunt_order
    pattern = [*chosen, *(pack for pack in packs if pack not in chosen)]
    start = cycle.position.counters.get(_NEXT_TURN)
    if start is None:
        start = 0 if chosen or not packs else pattern.index(cycle.dice.pick("first_hunt", packs))
    for turn in range(start, start + len(pattern)):
        if (pack := pattern[turn % len(pattern)]) in living_packs(cycle.position):
            cycle.count(_NEXT_TURN, turn + 1)
            if len(packs) > 1:
                cycle.tell(GM, "on_duty", pack=pack)
            return pack
    return None
