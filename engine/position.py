"""The state of play between deadlines."""

from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Player:
    role: str
    pack: str | None = None
    alive: bool = True
    misses: int = 0
    zombie: bool = False
    last_targets: dict[str, str] = field(default_factory=dict)  # by ability, as performed last night


@dataclass(frozen=True)
class Position:
    players: dict[str, Player]  # by seat, in sign-up order
    counters: dict[str, int] = field(default_factory=dict)  # the ruleset's own
    winner: str | None = None
    winners: tuple[str, ...] = ()

    @property
    def living(self) -> list[str]:
        return [seat for seat, player in self.players.items() if player.alive]

    @property
    def dead(self) -> frozenset[str]:
        return frozenset(seat for seat, player in self.players.items() if not player.alive)

    def changed(self, seat: str, **changes: Any) -> "Position":
        return replace(self, players={**self.players, seat: replace(self.players[seat], **changes)})
