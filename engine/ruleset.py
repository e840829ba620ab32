"""The seam between the shared machinery and one game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from .dice import Dice
from .events import Event
from .position import Player, Position
from .settings import Settings
from .tally import Votes

Opening = Literal["night", "day"]
Objection = Callable[[Position, str, str], str | None]  # given the actor and the target


def _no_objection(position: Position, actor: str, target: str) -> None:
    return None


@dataclass(frozen=True)
class Ability:
    name: str
    verbs: tuple[str, ...]  # how players write it
    per_pack: bool = False  # one order for the whole pack
    forbids: Objection = _no_objection
    queries: Objection = _no_objection  # legal, but so odd that the GM should confirm it

    def owner(self, position: Position, seat: str) -> str:
        """Whose order this is. A later order replaces the same owner's earlier one."""
        return f"pack {position.players[seat].pack}" if self.per_pack else f"seat {seat}"


@dataclass(frozen=True)
class Order:
    seat: str
    ability: str
    targets: tuple[str, ...]  # the first still alive is used; none is a pass
    origin: str = ""  # the key of the reading behind it


@dataclass(frozen=True)
class Stage:
    """What one deadline decides."""

    number: int
    day: str | None  # None when nobody votes
    night: str | None  # None when there are no orders

    @property
    def name(self) -> str:
        return self.day or self.night or str(self.number)


@dataclass(frozen=True)
class Moves:
    """What the players did by a deadline."""

    votes: Votes
    missed: Sequence[str]
    orders: Sequence[Order]


@dataclass(frozen=True)
class Outcome:
    position: Position
    events: tuple[Event, ...]


class Ruleset(ABC):
    name: ClassVar[str]
    roles: ClassVar[tuple[str, ...]]
    abilities: ClassVar[Mapping[str, Ability]]
    rolls: ClassVar[tuple[str, ...]]
    settings_model: ClassVar[type[Settings]]
    settings: Settings

    @abstractmethod
    def __init__(self, settings: Mapping[str, object]) -> None: ...

    @abstractmethod
    def cast(self, role: str, pack: str | None) -> Player:
        """A player at the start of the game. Raises ValueError if the two do not go together."""

    @abstractmethod
    def problems(self, position: Position) -> Iterator[tuple[str, str]]:
        """The place and the cause of each fault in a set-up."""

    @abstractmethod
    def first_stage(self, opening: Opening) -> Stage: ...

    @abstractmethod
    def stage(self, number: int) -> Stage: ...

    @abstractmethod
    def abilities_of(self, player: Player) -> Sequence[Ability]: ...

    @abstractmethod
    def remove(self, position: Position, seat: str) -> Outcome:
        """The GM takes a player out of the game."""

    @abstractmethod
    def resolve(self, position: Position, stage: Stage, moves: Moves, dice: Dice) -> Outcome: ...
