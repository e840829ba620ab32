"""One deadline while it is being resolved."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ..abilities import Order, Power
from ..ballots import Ballots
from ..dice import Dice
from ..events import FINDING, GM, ROLL, Audience, Event, Fact, Task, only
from ..keys import key_of
from ..position import Player, Position
from ..rolls import Method
from ..ruleset import Moves, Stage
from .card import Act, Action, Attack, Card
from .rulebook import Rulebook
from .settings import WerewolfSettings

if TYPE_CHECKING:
    from .plans import Plan

YES, NO = "yes", "no"


@dataclass
class Cycle:
    book: Rulebook
    stage: Stage
    position: Position
    moves: Moves
    dice: Dice
    step: str = ""
    is_night: bool = False
    steps_run: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    ballots: Ballots = field(default_factory=Ballots)
    plans: "dict[str, list[Plan]]" = field(default_factory=dict)  # by ability
    done: list[Act] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    dying: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the cause, and any public killer
    deaths: dict[str, str] = field(default_factory=dict)  # the causes
    absent: set[str] = field(default_factory=set)  # cloaked
    blocked: set[str] = field(default_factory=set)
    busy: set[str] = field(default_factory=set)  # blocked by their own doing
    protected: set[str] = field(default_factory=set)
    robbed: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.at_start = self.at_dusk = self.before_step = self.position

    @property
    def settings(self) -> WerewolfSettings:
        return self.book.settings

    # Players

    def player(self, seat: str) -> Player:
        return self.position.players[seat]

    def is_alive(self, seat: str) -> bool:
        return self.position.players[seat].alive

    def holds(self, seat: str, card: Card) -> bool:
        return card.name in self.book.held(self.player(seat))

    @property
    def for_acting(self) -> Position:
        """The position that decides who can act in this step."""
        return self.at_dusk if self.settings.act_after_death and self.is_night else self.before_step

    def can_still_use(self, seat: str, power: Power[Action]) -> bool:
        """A robbery ends a power for the night, even if the victim steals its like in return."""
        if seat in self.robbed and not self.settings.act_after_death:
            return False
        return any(each.key == power.key for each in self.book.powers(self.for_acting.players[seat]))

    def in_order(self, seats: Iterable[str]) -> list[str]:
        """By the roster, so that the order of a list shows nothing."""
        chosen = set(seats)
        return [seat for seat in self.position.players if seat in chosen]

    def change(self, seat: str, **changes: Any) -> None:
        self.position = self.position.changed(seat, **changes)

    def note(self, seat: str, key: str, *values: str) -> None:
        if self.player(seat).note(key) != values:
            self.position = self.position.noted(seat, key, *values)

    def count(self, counter: str, value: int) -> None:
        self.position = replace(self.position, counters={**self.position.counters, counter: value})

    def acts(self, action: Action) -> list[Act]:
        """Those that have taken effect so far."""
        return [act for act in self.done if act.action.name == action.name and not self.misses(act)]

    def killers(self, victim: str, weapons: Sequence[str]) -> list[str]:
        blows = (each for each in self.attacks if each.target == victim and each.weapon in weapons)
        return self.in_order(seat for blow in blows if not blow.stopped_by for seat in blow.attackers)

    def changed_sides(self) -> int:
        """How many have changed side at this deadline. Attaching to a pack is no change."""
        pairs = zip(self.at_start.players.values(), self.position.players.values(), strict=True)
        is_baddie = self.book.is_baddie
        return sum(is_baddie(was) != is_baddie(now) or was.pack not in (None, now.pack) for was, now in pairs)

    def assume(self, order: Order) -> None:
        """An order that the rules supply, below any that the player gave."""
        self.moves = replace(self.moves, orders=(order, *self.moves.orders))

    def misses(self, act: Act) -> bool:
        return act.target in self.absent and act.target != act.actor and act.action.names_a_player

    # Telling

    def tell(self, audience: Audience, kind: str, *seats: str, **facts: Fact) -> None:
        self.events.append(Event(kind, audience, seats, facts))

    def learn(self, seat: str, ability: str, result: Fact, *about: str, **facts: Fact) -> None:
        self.tell(only(seat), FINDING, *about, ability=ability, result=result, **facts)

    def ask(
        self,
        kind: str,
        seats: Sequence[str],
        facts: Mapping[str, Fact],
        *,
        choices: Sequence[str] = (YES, NO),
        default: str = YES,
        wait: int = 0,
        also: Sequence[str] = (),
        asks: Sequence[str] = (),
        tells: Sequence[str] = (),
        carried: bool = False,
    ) -> str:
        """Raises a task, and gives the GM's answer or else the default. `also` tells it from a like one.

        The GM gets the answer from the seats in `asks`, and passes it on to those in `tells`.
        """
        key = key_of(kind, *seats, *also)
        answer = self.moves.answers.get(key)
        if choices and answer not in choices:
            answer = None  # given before a correction changed the choices
        about = Event(kind, GM, tuple(seats), dict(facts))
        to = (*tells, *(asks if answer is None else ()))
        task = Task(key, about, tuple(choices), default, answer, wait, to, carried)
        self.tasks.append(task)
        self.tell(GM, "task", key=key, outcome=task.outcome, answered=answer is not None)
        return task.outcome

    # Dice

    def pick(self, kind: str, options: Iterable[str], *about: str) -> str:
        choices = tuple(options)
        if len(choices) == 1:
            return choices[0]
        result = self.dice.pick(kind, choices, *about)
        return self._rolled("pick", kind, about, dict.fromkeys(choices, 1), result)

    def weigh(self, kind: str, odds: Mapping[str, int], *about: str) -> str:
        return self._rolled("weigh", kind, about, odds, self.dice.weigh(kind, odds, *about))

    def chance(self, kind: str, wins: int, out_of: int, *about: str) -> bool:
        return self.weigh(kind, {YES: wins, NO: out_of - wins}, *about) == YES

    def _rolled(
        self, method: Method, kind: str, about: Sequence[str], odds: Mapping[str, int], result: str
    ) -> str:
        """Logs all that anyone needs to make the roll again from the seed."""
        forced = self.dice.override(kind, odds, *about) is not None
        facts: dict[str, Fact] = {
            "roll": kind,
            "key": key_of(kind, *about),
            "about": tuple(about),
            "method": method,
            "options": tuple(odds),
            "weights": tuple(map(str, odds.values())),
            "result": result,
        }
        self.tell(GM, ROLL, wins=odds[result], out_of=sum(odds.values()), forced=forced, **facts)
        return result
