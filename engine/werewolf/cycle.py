"""One deadline while it is being resolved, and the mechanics that the steps share."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..dice import Dice
from ..events import DEATH, FINDING, GM, PUBLIC, Audience, Event, only
from ..position import Player, Position
from ..ruleset import Ability, Moves, Order
from .settings import WerewolfSettings

DEFAULT_PACK = "wolves"


def revealed(player: Player) -> dict[str, str | int | None]:
    """What the village learns of a dead player."""
    return {"role": player.role, "pack": None if player.pack == DEFAULT_PACK else player.pack}


def death(position: Position, seat: str, cause: str) -> Event:
    return Event(DEATH, PUBLIC, (seat,), {"cause": cause, **revealed(position.players[seat])})


def living_packs(position: Position) -> list[str]:
    return sorted({player.pack for player in position.players.values() if player.alive and player.pack})


@dataclass
class Cycle:
    position: Position
    moves: Moves
    settings: WerewolfSettings
    dice: Dice
    events: list[Event] = field(default_factory=list)
    protected: set[str] = field(default_factory=set)
    performed: dict[str, dict[str, str]] = field(default_factory=dict)  # seat, ability, target
    findings: list[Event] = field(default_factory=list)

    def tell(self, audience: Audience, kind: str, *seats: str, **facts: str | int | None) -> None:
        self.events.append(Event(kind, audience, seats, facts))

    def is_alive(self, seat: str) -> bool:
        return self.position.players[seat].alive

    def count(self, counter: str, value: int) -> None:
        self.position = replace(self.position, counters={**self.position.counters, counter: value})

    def kill(self, seat: str, cause: str) -> None:
        self.events.append(death(self.position, seat, cause))
        self.position = self.position.changed(seat, alive=False)

    def attack(self, target: str, cause: str) -> None:
        if target in self.protected:
            self.tell(GM, "saved", target)
        else:
            self.kill(target, cause)

    def learn(self, seat: str, about: str, result: str) -> None:
        """A finding, which is held until the night is over."""
        self.findings.append(Event(FINDING, only(seat), (about,), {"result": result}))

    def orders(self, ability: Ability) -> list[Order]:
        """The last order of each owner."""
        given = (order for order in self.moves.orders if order.ability == ability.name)
        return list({ability.owner(self.position, order.seat): order for order in given}.values())

    def acts(self, ability: Ability) -> Iterator[tuple[str, str]]:
        """The actor and target of each personal order that can still be carried out."""
        for order in self.orders(ability):
            if not self.is_alive(order.seat):
                self.void(order, "the sender is dead")
            elif target := self.perform(order):
                yield order.seat, target

    def perform(self, order: Order) -> str | None:
        """The order's first living target, recorded as acted on."""
        target = next(filter(self.is_alive, order.targets), None)
        if target is None:
            self.void(order, "the target is dead" if order.targets else "it is a pass")
        else:
            self.performed.setdefault(order.seat, {})[order.ability] = target
            self.tell(GM, "act", order.seat, target, ability=order.ability, origin=order.origin)
        return target

    def void(self, order: Order, reason: str) -> None:
        self.tell(GM, "void", order.seat, ability=order.ability, origin=order.origin, reason=reason)
