"""A what-if game, played through the real engine and templates with no forum."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path
from typing import Any

from pydantic import Field

from ..engine.decisions import Entry, entered
from ..engine.dice import Dice
from ..engine.errors import nearest
from ..engine.names import account
from ..engine.orders.reader import OrderReader, as_order
from ..engine.position import Position
from ..engine.posts import LONG_AGO, History, Post
from ..engine.readings import VOTE, Status
from ..engine.record import Drafts
from ..engine.roster import Roster
from ..engine.ruleset import Moves, Order, Outcome, Stage
from ..engine.schedule import Window
from ..engine.settings import NO_LYNCH
from ..engine.text import Span
from ..templates.dialects import DIALECTS
from ..templates.drafts import Drafter
from ..templates.views import Count
from .cast import CAST_KEYS, Cast, read_cast
from .files import read_toml
from .validation import Name, Names, Problems, Table

_MOST_PHASES = 1000


class _Heading(Table):
    name: Name = "Scenario"
    seed: int | str = 0
    phases: list[Any] = Field(default=[], max_length=_MOST_PHASES)


class _PhaseTable(Table):
    orders: tuple[str, ...] = ()
    votes: dict[str, str] = Field(default={})
    missed: Names = ()
    dice: dict[str, bool | int | str] = Field(default={})


@dataclass(frozen=True)
class _Script:
    """A phase with its names checked."""

    orders: list[tuple[str, str]]  # the seat and its words
    votes: dict[str, str]
    missed: list[str]
    dice: dict[str, str]


@dataclass(frozen=True)
class Played:
    stage: Stage
    outcome: Outcome
    drafts: Drafts
    void: list[str]  # each order that was not taken, with the reason


def adjudicate(path: Path) -> tuple[list[Played], Position]:
    problems = Problems(path)
    table = problems.keys_of(read_toml(path), "") or {}
    heading = problems.parse(_Heading, table, also=CAST_KEYS)
    cast = read_cast(table, problems)
    if not (heading and cast):
        raise problems.error()
    scripts = [_script(raw, f"phases[{n}]", cast, problems) for n, raw in enumerate(heading.phases, 1)]
    if problems:
        raise problems.error()
    played: list[Played] = []
    position = cast.position
    for number, script in enumerate(scripts, cast.rules.first_stage("night").number):
        if position.winner:
            break
        played.append(_play(script, cast.rules.stage(number), position, cast, heading))
        position = played[-1].outcome.position
    return played, position


def _script(raw: object, place: str, cast: Cast, problems: Problems) -> _Script:
    table = problems.parse(_PhaseTable, raw, place) or _PhaseTable()
    roster = Roster(cast.seats)

    def seat(name: str, key: str) -> str:
        if (found := roster.seat_of(name)) is None:
            problems.add(f"{place}.{key}", f'"{name[:40]}" is not a player; {nearest(name, roster.living)}')
        return found or name

    def order(line: str) -> tuple[str, str]:
        # A name may hold a colon, so each one is tried in turn.
        splits = [(line[:at], line[at + 1 :]) for at, letter in enumerate(line[:200]) if letter == ":"]
        if not splits:
            problems.add(f"{place}.orders", 'an order is written like "Ada: hunt Cy"')
            return "", ""
        sender, words = next((split for split in splits if roster.seat_of(split[0])), splits[0])
        return seat(sender, "orders"), words.strip()

    def target(name: str) -> str:
        return NO_LYNCH if account(name) == account(NO_LYNCH) else seat(name, "votes")

    kinds = {kind: problems.choice(kind, cast.rules.rolls, f"{place}.dice", "roll") for kind in table.dice}
    return _Script(
        orders=list(map(order, table.orders)),
        votes={seat(voter, "votes"): target(name) for voter, name in table.votes.items()},
        missed=[seat(name, "missed") for name in table.missed],
        dice={
            kinds[kind] or kind: roster.seat_of(str(value)) or str(value)
            for kind, value in table.dice.items()
        },
    )


def _play(script: _Script, stage: Stage, position: Position, cast: Cast, heading: _Heading) -> Played:
    rules, roster = cast.rules, Roster(cast.seats, position.dead)
    targets = {*roster.living, *([NO_LYNCH] if rules.settings.no_lynch else [])}
    voters = [seat for seat in roster.living if stage.day]
    votes = {seat: script.votes[seat] for seat in voters if script.votes.get(seat) in targets}
    missed = [
        seat for seat in voters if seat not in votes and (seat in script.missed or seat in script.votes)
    ]
    void: list[str] = []
    orders = list(_orders(script, OrderReader(rules, position, roster, stage, Window()), void))
    dice = Dice(str(heading.seed), stage.number, script.dice)
    outcome = rules.resolve(position, stage, Moves(votes, missed, orders), dice)
    readings = [entered(Entry(seat, VOTE, LONG_AGO, target)) for seat, target in votes.items()]
    count = Count(
        roster, readings, UTC, away=[seat for seat in voters if seat not in votes and seat not in missed]
    )
    drafts = Drafter(heading.name, DIALECTS["xenforo2"]).closing(rules, stage, count, outcome, None)
    return Played(stage, outcome, drafts, void)


def _orders(script: _Script, reader: OrderReader, void: list[str]) -> Iterator[Order]:
    """Each line is read as a private message, and a question takes its suggestion."""
    for number, (seat, words) in enumerate(script.orders, 1):
        readings = reader.read([History.of(Post(str(number), seat, None, (Span(words),)))])
        taken = [reading for reading in readings if reading.verdict.is_suggested]
        yield from (as_order(reading, seat) for reading in taken)
        if not taken:
            ignored = [each.verdict.reason for each in readings if each.verdict.status is Status.IGNORED]
            void.append(f"{seat}: {words} ({ignored[0] if ignored else 'not a clear order'})")
