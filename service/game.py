"""A game: its file and its stored facts, put together for the engine."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path

from ..engine.decisions import Decision, Lesson, NewDeadline, NewSetting, Substitution, lesson_in, of_kind
from ..engine.errors import BadInput
from ..engine.names import account
from ..engine.phase import Phase
from ..engine.posts import History
from ..engine.readings import Reading
from ..engine.record import Record
from ..engine.roster import Holder, Roster, Seat
from ..engine.ruleset import Ruleset, Stage
from ..engine.schedule import cutoff
from ..engine.votes.lessons import with_aliases
from ..state.notes import Reads, Seed
from ..state.privacy import make_private
from ..state.store import Store, open_store
from ..templates.dialects import Dialect
from ..templates.drafts import Drafter
from ..templates.theme import Theme
from .clock import SYSTEM_CLOCK, Clock
from .gamefile import GameFile, load_game_file
from .memo import Memo
from .opening import pasted_at
from .setup import hold_setup


@dataclass(frozen=True)
class Timing:
    """Where the game stands. It is cheap to find, as it reads no post."""

    stage: Stage
    follows: datetime  # the last cut-off, or the start
    deadline: datetime
    scheduled: datetime  # the deadline before any extension
    closed: bool  # by a complete read that began after the cut-off
    previous: Record | None


@dataclass(frozen=True)
class Game:
    file: GameFile
    store: Store
    clock: Clock
    memo: Memo = field(default_factory=Memo)

    @property
    def seed(self) -> str:
        seed = self.store.note(Seed)
        assert seed, "a seed is stored with the set-up"
        return seed.secret

    @property
    def reads(self) -> Reads:
        return self.store.note(Reads) or Reads()

    def decisions(self, phase: int | None = None) -> list[Decision]:
        return [each.decision for each in self.store.ledger.standing() if phase in (None, each.phase)]

    def settings(self) -> dict[str, object]:
        changes = of_kind(NewSetting, self.decisions())
        return {**self.file.cast.settings, **{change.name: change.value for change in changes}}

    def rules(self) -> Ruleset:
        kind, settings = type(self.file.cast.rules), self.settings()
        return self.memo.get((kind, repr(settings)), lambda: kind(settings))

    def roster(self) -> Roster:
        """Everyone who has held a seat. `Phase.roster` also knows who is dead."""
        renames = [names for names in self.store.accounts().values() if len(names) > 1]
        subs = of_kind(Substitution, self.decisions())

        def renamed(name: str) -> tuple[str, ...]:
            own = (names for names in renames if account(name) in map(account, names))
            return tuple(other for names in own for other in names if account(other) != account(name))

        def seat(first: Seat) -> Seat:
            tenures = [
                (first.name, None),
                *((sub.newcomer, sub.since) for sub in subs if sub.seat == first.name),
            ]
            return Seat(tuple(Holder(name, since, renamed(name)) for name, since in tenures), first.aliases)

        gms = tuple(name for gm in self.file.forum.gms for name in (gm, *renamed(gm)))
        lessons = self.lessons()
        return Roster(tuple(with_aliases(seat(each), lessons) for each in self.file.cast.seats), gms=gms)

    def lessons(self) -> list[Lesson]:
        """The latest for each phrase."""
        learned = filter(None, map(lesson_in, self.decisions()))
        return list({(account(each.phrase), each.seat): each for each in learned}.values())

    def moved_deadline(self, phase: int) -> datetime | None:
        moves = [move.at for move in of_kind(NewDeadline, self.decisions()) if move.phase == phase]
        return moves[-1] if moves else None

    def planned_deadline(self, phase: int, opens: datetime) -> datetime:
        """When a phase that is still to come would end, if it opened at that time."""
        return self.moved_deadline(phase) or self.file.schedule.deadlines.deadline_after(opens)

    def ending(self) -> Record | None:
        """The last phase of a game that is over."""
        record = self.store.ledger.record()
        return record if record and record.position.winner else None

    def timing(self) -> Timing:
        rules, schedule = self.rules(), self.file.schedule
        previous = self.store.ledger.record()
        if previous is None:
            stage, follows, regular = (
                rules.first_stage(schedule.opening),
                schedule.starts,
                schedule.first_deadline,
            )
        elif previous.next_deadline:
            stage, follows, regular = (
                rules.stage(previous.number + 1),
                cutoff(previous.deadline),
                previous.next_deadline,
            )
        else:
            raise BadInput(f"{self.file.path}: the game is over")
        deadline = self.moved_deadline(stage.number) or regular
        closing_read = self.store.ledger.closing_read(stage.number)
        closed = bool(closing_read and closing_read >= cutoff(deadline))
        return Timing(stage, follows, deadline, regular, closed, previous)

    def is_near(self, deadline: datetime) -> bool:
        """Whether it is time to chase the orders that are missing."""
        return deadline - self.file.alarms.orders_within <= self.clock.now() <= deadline

    def phase(self) -> Phase:
        timing, roster, file = self.timing(), self.roster(), self.file
        setup = file.cast.position, file.cast.settings, file.cast.overlay, file.schedule
        facts = repr((setup, roster, timing.stage, timing.closed, self.store.ledger.standing()))
        return self.memo.get((facts, self.store.mark()), lambda: self._derive(timing, roster))

    def _derive(self, timing: Timing, roster: Roster) -> Phase:
        previous, zone = timing.previous, self.file.schedule.timezone
        posts = self.store.thread.since(timing.follows)
        rules = self.rules()
        return Phase(
            rules=rules,
            stage=timing.stage,
            opens=_opens(previous, self.file.dialect, posts, roster) if previous else timing.follows,
            deadline=timing.deadline,
            scheduled=timing.scheduled,
            zone=zone,
            seats=roster.seats,
            gms=roster.gms,
            inherited=previous.position if previous else self.file.cast.position,
            earlier_absences=previous.absence_readings if previous else (),
            earlier_orders=previous.lasting_orders if previous else (),
            earlier_votes=previous.vote_readings if previous else (),
            posts=posts,
            messages=self.store.inbox.since(timing.follows),
            decisions=self.decisions(timing.stage.number),
            lessons=self.lessons(),
            card_names=Theme.of(rules, self.file.cast.overlay).card_names,
            every=self.file.schedule.every,
            closed=timing.closed,
        )

    def restater(self, phase: Phase | None = None) -> Callable[[Reading], str]:
        """Puts an order in words for the GM, with its dates and warnings if the phase is given."""
        restate = partial(self.drafter().restate, roster=self.roster())
        if phase is None:
            return restate
        return lambda order: restate(order, day_of=phase.day_of, warnings=phase.warnings_on(order))

    def drafter(self) -> Drafter:
        file, rules = self.file, self.rules()
        dialect, overlay = file.dialect, file.cast.overlay
        own = (
            [(each, each.stat().st_mtime_ns) for each in file.templates.rglob("*.j2")]
            if file.templates
            else []
        )
        key = (file.name, rules, repr(overlay), dialect, *own)
        return self.memo.get(
            key, lambda: Drafter(file.name, rules, Theme.of(rules, overlay), dialect, file.templates)
        )


def _opens(previous: Record, dialect: Dialect, posts: Sequence[History], roster: Roster) -> datetime:
    """The GM's post of the update may have been read only after they published."""
    pasted = None if previous.time_given else pasted_at(previous.drafts.update, dialect, posts, roster)
    return min(pasted or previous.published, previous.published)


@contextmanager
def open_game(path: Path, clock: Clock = SYSTEM_CLOCK, memo: Memo | None = None) -> Iterator[Game]:
    file = load_game_file(path)
    with open_store(file.beside(".db")) as store:
        hold_setup(file, store)
        if path.stat().st_uid == file.beside(".db").stat().st_uid:  # or the worker could be shut out
            make_private(path)
        yield Game(file, store, clock, memo or Memo())
