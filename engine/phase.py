"""One phase, derived from its facts: what counts so far, and what the deadline makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo
from functools import cached_property, partial

from .absences import read_absences
from .decisions import (
    Decision,
    Entry,
    Modkill,
    NewRole,
    Ruling,
    Substitution,
    entered,
    of_kind,
    with_modkills,
    with_rulings,
)
from .dice import Dice
from .events import GM, PUBLIC, Event
from .orders.reader import OrderReader, as_order
from .position import Position
from .posts import History
from .questions import Question, Stake, unsettled, vote_questions
from .readings import ABSENCE, VOTE, Reading, Status
from .roster import Roster, Seat
from .ruleset import Moves, Outcome, Ruleset, Stage
from .schedule import Window
from .tally import standing_votes, trails
from .votes.reader import read_votes


@dataclass(frozen=True)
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
    earlier_absences: Sequence[Reading]
    posts: Sequence[History]  # since the last cut-off, like the messages
    messages: Sequence[History]
    decisions: Sequence[Decision]  # those made in this phase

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
            elif isinstance(decision, NewRole):
                position = position.changed(decision.seat, role=decision.role, pack=decision.pack)
            elif isinstance(decision, Modkill):
                removal = self.rules.remove(position, decision.seat)
                position, events = removal.position, [*events, *removal.events]
        return Outcome(position, tuple(events))

    @property
    def position(self) -> Position:
        return self._amended.position

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.seats, self.position.dead, self.gms)

    @property
    def window(self) -> Window:
        return Window(self.opens, self.deadline)

    @property
    def due(self) -> date:
        return self.deadline.astimezone(self.zone).date()

    @property
    def scheduled_day(self) -> date:
        return self.scheduled.astimezone(self.zone).date()

    @cached_property
    def _at_dawn(self) -> Roster:
        """Posts are read against this, as a modkill does not undo what was written before it."""
        return replace(self.roster, dead=self.inherited.dead)

    @cached_property
    def _rulings(self) -> list[Ruling]:
        return of_kind(Ruling, self.decisions)

    def _entries(self, *actions: str) -> list[Entry]:
        return [entry for entry in of_kind(Entry, self.decisions) if entry.action in actions]

    @cached_property
    def vote_readings(self) -> list[Reading]:
        read = partial(read_votes, self.posts, self._at_dawn, self.window, self.rules.settings)
        if self.stage.day:
            return with_modkills(read(self._rulings, self._entries(VOTE)), of_kind(Modkill, self.decisions))
        no_vote = "there is no vote in this phase"
        return [replace(each, verdict=each.verdict.ignored(no_vote), flag=None) for each in read()]

    @cached_property
    def order_reader(self) -> OrderReader:
        return OrderReader(self.rules, self.position, self._at_dawn, self.stage, self.window)

    @cached_property
    def order_readings(self) -> list[Reading]:
        readings = self.order_reader.read(self.messages, self._rulings, self._entries(*self.rules.abilities))
        return with_modkills(readings, of_kind(Modkill, self.decisions))

    @cached_property
    def absence_readings(self) -> list[Reading]:
        declared = [
            *filter(self._is_still_ahead, self.earlier_absences),
            *read_absences(self.posts, "a", self.roster, self.deadline, self.zone),
            *read_absences(self.messages, "m", self.roster, self.deadline, self.zone),
        ]
        readings = [*with_rulings(declared, self._rulings), *map(entered, self._entries(ABSENCE))]
        return [each for each in readings if self._by_present_holder(each)]

    def _is_still_ahead(self, absence: Reading) -> bool:
        last_day = max(absence.verdict.days, default=date.min)
        return absence.verdict.status is not Status.IGNORED and last_day >= min(self.due, self.scheduled_day)

    def _by_present_holder(self, absence: Reading) -> bool:
        """An absence is a person's, so it does not pass to their sub."""
        since = next(seat.holders[-1].since for seat in self.seats if seat.name == absence.seat)
        return absence.seat in self.roster.living and (since is None or absence.time >= since)

    @cached_property
    def votes(self) -> dict[str, str | None]:
        return standing_votes(self.vote_readings, self.roster.living)

    @cached_property
    def away(self) -> list[str]:
        """An extension past midnight takes no excuse away."""
        days = {self.due, self.scheduled_day}
        seats = {each.seat for each in self.absence_readings if each.counts and days & set(each.verdict.days)}
        return [seat for seat in self.roster.living if seat in seats]

    @cached_property
    def _excused(self) -> set[str]:
        """The absent, seats that changed hands in this phase, and those whose vote was set aside."""
        return {*self.away, *self._set_aside, *(sub.seat for sub in of_kind(Substitution, self.decisions))}

    @cached_property
    def _set_aside(self) -> list[str]:
        steps = trails(self.vote_readings, self.roster.living).items()
        return [seat for seat, trail in steps if trail and trail[-1].verdict.target in self.roster.dead]

    @cached_property
    def missing(self) -> list[str]:
        """Who misses a vote if the day ends now."""
        silent = [seat for seat, target in self.votes.items() if target is None and seat not in self._excused]
        return silent if self.stage.day else []

    @cached_property
    def questions(self) -> list[Question]:
        """The weightiest first."""
        questions = vote_questions(self.vote_readings, self.roster.living, self._excused)
        live = unsettled(self.order_readings, self.owner_of)
        for order in self.order_readings:
            if order.is_open:
                questions.append(Question(order, Stake.NIGHT if order in live else Stake.NOTHING))
        for absence in self.absence_readings:
            if absence.is_open:
                questions.append(
                    Question(absence, Stake.MISS if absence.seat in self.missing else Stake.NOTHING)
                )
        return sorted(questions, key=lambda question: question.stake)

    def owner_of(self, order: Reading) -> tuple[str, str]:
        return order.action, self.rules.abilities[order.action].owner(self.position, order.seat or "")

    @cached_property
    def standing_orders(self) -> list[Reading]:
        """The last order that counts, for each seat's or pack's ability."""
        return list({self.owner_of(each): each for each in self.order_readings if each.counts}.values())

    @property
    def owed_orders(self) -> list[tuple[str, str]]:
        """The seat and ability of each order not yet given."""
        given = set(map(self.owner_of, self.standing_orders))
        return [
            (seat, ability.name)
            for seat in self.roster.living
            for ability in self.rules.abilities_of(self.position.players[seat])
            if (ability.name, ability.owner(self.position, seat)) not in given
        ]

    def resolve(self, seed: str) -> Outcome:
        orders = [as_order(each, each.seat) for each in self.order_readings if each.counts and each.seat]
        moves = Moves(self.votes, self.missing, orders)
        outcome = self.rules.resolve(self.position, self.stage, moves, Dice(seed, self.stage.number))
        notes = [Event("set_aside", GM, tuple(self._set_aside))] if self._set_aside else []
        return Outcome(outcome.position, (*self._amended.events, *notes, *outcome.events))
