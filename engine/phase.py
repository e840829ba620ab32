"""One phase, derived from its facts: what counts so far, and what the deadline makes of it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta, tzinfo
from functools import cached_property, partial

from .absences import read_absences
from .ballots import runners_up
from .decisions import (
    Decision,
    Entry,
    Lesson,
    Modkill,
    Override,
    Ruling,
    Substitution,
    TaskAnswer,
    as_amendment,
    entered,
    of_kind,
    with_modkills,
    with_rulings,
)
from .dice import Dice
from .events import GM, PUBLIC, Event
from .orders.book import OrderBook
from .orders.reader import OrderReader
from .orders.tonight import accepted, gather_orders
from .position import Position
from .posts import History
from .questions import Question, Stake
from .readings import ABSENCE, VOTE, Reading, Status
from .roster import Roster, Seat
from .ruleset import Moves, Outcome, Ruleset, Stage
from .schedule import Window
from .votes.day import Day
from .votes.majority import AFTER_THE_MAJORITY
from .votes.reader import read_votes
from .votes.review import among_survivors


@dataclass(frozen=True, eq=False)
class Phase:
    rules: Ruleset
    stage: Stage
    opens: datetime
    deadline: datetime
    scheduled: datetime  # the deadline before any extension
    zone: tzinfo
    seats: tuple[Seat, ...]
    gms: tuple[str, ...]
    inherited: Position  # as the last update left it
    earlier_absences: Sequence[Reading] = ()
    earlier_orders: Sequence[Reading] = ()
    posts: Sequence[History] = ()  # since the last cut-off, like the messages
    messages: Sequence[History] = ()
    decisions: Sequence[Decision] = ()  # those made in this phase
    lessons: Sequence[Lesson] = ()  # from any phase
    card_names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    every: timedelta = timedelta(days=1)
    closed: bool = False
    what_if: bool = False  # questions take their suggestions, and claims need no post
    _outcomes: dict[str, Outcome] = field(default_factory=dict, init=False, repr=False)  # by seed

    @cached_property
    def _amended(self) -> Outcome:
        """The position after the GM's own changes, which hold for the whole phase."""
        position, events = self.inherited, []
        for decision in self.decisions:
            if isinstance(decision, Substitution):
                position = position.changed(decision.seat, misses=0, zombie=False)
                holders = next(
                    [each.name for each in seat.holders] for seat in self.seats if seat.name == decision.seat
                )
                leaver = holders[holders.index(decision.newcomer) - 1]
                events.append(Event("sub", PUBLIC, facts={"newcomer": decision.newcomer, "leaver": leaver}))
            elif change := as_amendment(decision):
                with suppress(ValueError):  # it rested on a decision that has been undone
                    amended = self.rules.amend(position, change)
                    position, events = amended.position, [*events, *amended.events]
        return Outcome(position, tuple(events))

    @property
    def position(self) -> Position:
        return self._amended.position

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.seats, self.position.dead, self.gms)

    @property
    def window(self) -> Window:
        settings = self.rules.settings
        return Window(
            None if settings.count_before_update else self.opens, self.deadline, settings.deadline_minute
        )

    @property
    def due(self) -> date:
        return self.deadline.astimezone(self.zone).date()

    @property
    def scheduled_day(self) -> date:
        return self.scheduled.astimezone(self.zone).date()

    def day_of(self, night: int) -> date:
        """When a night's deadline falls, if none is moved."""
        return (self.deadline.astimezone(self.zone) + (night - self.stage.night_number) * self.every).date()

    def night_on(self, day: date) -> int | None:
        nights = range(self.stage.night_number, self.stage.night_number + 32)
        return next((night for night in nights if self.day_of(night) == day), None)

    @cached_property
    def _at_dawn(self) -> Roster:
        """Posts are read against this, as a modkill does not undo what was written before it."""
        return replace(self.roster, dead=self.inherited.dead & self.position.dead)

    @cached_property
    def _rulings(self) -> list[Ruling]:
        return of_kind(Ruling, self.decisions)

    @cached_property
    def _modkills(self) -> list[Modkill]:
        return [each for each in of_kind(Modkill, self.decisions) if each.seat in self.position.dead]

    def _entries(self, *actions: str) -> list[Entry]:
        return [entry for entry in of_kind(Entry, self.decisions) if entry.action in actions]

    @cached_property
    def sidelined(self) -> Mapping[str, str]:
        return self.rules.sidelined(self.position)

    # Votes

    @cached_property
    def day(self) -> Day:
        read = partial(read_votes, self.posts, self._at_dawn, self.window, self.rules.settings)
        departures = {each.seat: each.at for each in self._modkills}
        if self.stage.day:
            as_read = read(self._rulings, self._entries(VOTE))
            readings = with_modkills(among_survivors(as_read, departures), self._modkills)
        else:
            readings = [each.overruled("there is no vote in this phase") for each in read()]
        readings = [
            each.overruled(f"the voter is {where}")
            if (where := self.sidelined.get(each.seat or ""))
            else each
            for each in readings
        ]
        return Day(readings, self.roster.living, self.rules.settings, self.sidelined, departures)

    @property
    def vote_readings(self) -> list[Reading]:
        return self.day.readings

    @property
    def votes(self) -> dict[str, str | None]:
        return self.day.votes

    @cached_property
    def _excused(self) -> set[str]:
        """Those who miss nothing by having no vote. A day that a majority cut short excuses everyone."""
        subs = (sub.seat for sub in of_kind(Substitution, self.decisions))
        revived = self.inherited.dead - self.position.dead
        latest = {each.seat: each.verdict for each in self.vote_readings if each.counts and each.seat}
        abstained = (seat for seat, verdict in latest.items() if verdict.days)
        everyone = self.roster.living if self.day.hammer else ()
        return {*self.away, *self.sidelined, *self._set_aside, *subs, *revived, *abstained, *everyone}

    @cached_property
    def _set_aside(self) -> list[str]:
        return [seat for seat, last in self.day.last_steps.items() if last.verdict.target in self.roster.dead]

    @cached_property
    def missing(self) -> list[str]:
        """Who misses a vote if the day ends now, going by the thread."""
        silent = [seat for seat, target in self.votes.items() if target is None and seat not in self._excused]
        return silent if self.stage.day else []

    # Absences

    @cached_property
    def absence_readings(self) -> list[Reading]:
        whole = self.window.whole_minute
        declared = [
            *filter(self._is_still_ahead, self.earlier_absences),
            *read_absences(self.posts, "a", self.roster, self.deadline, self.zone, whole_minute=whole),
            *read_absences(self.messages, "m", self.roster, self.deadline, self.zone, whole_minute=whole),
        ]
        readings = [*with_rulings(declared, self._rulings), *map(entered, self._entries(ABSENCE))]
        return [each for each in readings if self._by_present_holder(each)]

    def _is_still_ahead(self, absence: Reading) -> bool:
        last_day = max(absence.verdict.days, default=date.min)
        return absence.verdict.status is not Status.IGNORED and last_day >= min(self.due, self.scheduled_day)

    def _by_present_holder(self, reading: Reading) -> bool:
        """An absence or a standing order is a person's, so it does not pass to their sub."""
        since = next(seat.holders[-1].since for seat in self.seats if seat.name == reading.seat)
        return reading.seat in self.roster.living and (since is None or reading.time >= since)

    @cached_property
    def away(self) -> list[str]:
        """An extension past midnight takes no excuse away."""
        days = {self.due, self.scheduled_day}
        seats = {each.seat for each in self.absence_readings if each.counts and days & set(each.verdict.days)}
        return [seat for seat in self.roster.living if seat in seats]

    # Orders

    def _reader(self, *positions: Position) -> OrderReader:
        return OrderReader(
            self.rules,
            positions,
            self._at_dawn,
            self.stage,
            self.window,
            self.zone,
            self.night_on,
            self.card_names,
            self.lessons,
            None if self.what_if else self.posts,
        )

    def _book(self, reader: OrderReader) -> OrderBook:
        read = reader.read(self.messages)
        carried = list(filter(self._by_present_holder, self.earlier_orders))
        entries = self._entries(*self.rules.abilities)
        readings = gather_orders(
            reader, carried, accepted(read) if self.what_if else read, self._rulings, entries
        )
        readings = list(map(self._unless_the_day_is_over, readings))
        return OrderBook(
            self.rules, reader.positions[-1], self.stage, with_modkills(readings, self._modkills)
        )

    def _unless_the_day_is_over(self, order: Reading) -> Reading:
        majority = self.day.majority
        if (
            majority
            and order.time > majority.time
            and self.rules.abilities[order.action].before_lynch
            and not order.ruled
        ):
            return replace(order, verdict=order.verdict.refusing(AFTER_THE_MAJORITY))
        return order

    @cached_property
    def _orders(self) -> tuple[OrderReader, OrderBook]:
        """A claim or an attachment gives new abilities at once, so the inbox is then read again."""
        reader = self._reader(self.position)
        book = self._book(reader)
        prepared = self.rules.preview(self.position, self.stage, self._moves(book)).position
        if self._means_in(prepared) != self._means_in(self.position):
            reader = self._reader(self.position, prepared)
            book = self._book(reader)
        return reader, book

    def _means_in(self, position: Position) -> list[object]:
        players = position.players.values()
        return [(each.pack, {power.key for power in self.rules.powers_of(each)}) for each in players]

    @property
    def order_reader(self) -> OrderReader:
        return self._orders[0]

    @property
    def order_book(self) -> OrderBook:
        return self._orders[1]

    @cached_property
    def order_readings(self) -> list[Reading]:
        return [self._with_tie(each) for each in self.order_book.with_conflicts()]

    def _with_tie(self, order: Reading) -> Reading:
        if not (self.closed and order.verdict.terms.pick == "second" and order in self.order_book.tonight):
            return order
        second = runners_up(self.preview.ballots.weighed(self.votes))
        if len(second) == 1 or order.ruled:
            return order
        return replace(
            order, verdict=order.verdict.offering(second), flag="no one player came second, so it is void"
        )

    @property
    def lasting_orders(self) -> list[Reading]:
        return list(filter(self._by_present_holder, self.order_book.lasting))

    # The deadline

    @cached_property
    def questions(self) -> list[Question]:
        """The weightiest first."""
        ballots = self.preview.ballots
        excused = {*self._excused, *ballots.private, *ballots.dropped}
        questions = self.day.questions(excused, ballots)
        if any(order.terms.pick == "second" for order in self.order_book.orders):
            questions = [
                each if each.reading.notice else replace(each, stake=min(each.stake, Stake.NIGHT))
                for each in questions
            ]
        questions += self.order_book.questions(self.order_readings)
        for absence in self.absence_readings:
            if absence.is_open:
                questions.append(
                    Question(absence, Stake.MISS if absence.seat in self.missing else Stake.NOTHING)
                )
        return sorted(questions, key=lambda question: question.stake)

    def _moves(self, book: OrderBook) -> Moves:
        answers = {each.key: each.answer for each in of_kind(TaskAnswer, self.decisions)}
        return Moves(
            self.day.votes_as_cast, self.missing, book.orders, answers, of_kind(Override, self.decisions)
        )

    @cached_property
    def moves(self) -> Moves:
        return self._moves(self.order_book)

    @cached_property
    def preview(self) -> Outcome:
        return self.rules.preview(self.position, self.stage, self.moves)

    def resolve(self, seed: str) -> Outcome:
        if seed not in self._outcomes:
            self._outcomes[seed] = self.resolve_with(Dice(seed, self.stage.number))
        return self._outcomes[seed]

    def resolve_with(self, dice: Dice) -> Outcome:
        outcome = self.rules.resolve(self.position, self.stage, self.moves, dice)
        notes = [Event("set_aside", GM, tuple(self._set_aside))] if self._set_aside else []
        return replace(outcome, events=(*self._amended.events, *notes, *outcome.events))
