"""The Guardian Angel keeps the hunt off one other player, never the same one two nights running."""

from ...position import Position
from ...ruleset import Ability
from ..cycle import Cycle
from ..role import Role


def _forbids(position: Position, angel: str, target: str) -> str | None:
    if target == angel:
        return "a Guardian Angel cannot guard themselves"
    if position.players[angel].last_targets.get(GUARD.name) == target:
        return "the same player was guarded last night"
    return None


GUARD: Ability = Ability("guard", ("guard", "protect", "save", "shield", "defend"), forbids=_forbids)
ROLE = Role("guardian_angel", (GUARD,))


def guard(cycle: Cycle) -> None:
    cycle.protected.update(target for _, target in cycle.acts(GUARD))
