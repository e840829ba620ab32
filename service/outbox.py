"""Every private message that the GM has to send now, and which of them have gone."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from ..engine.decisions import Substitution, of_kind
from ..engine.phase import Phase
from ..engine.record import Record
from ..state.notes import Sent
from . import messages
from .drafting import draft_record
from .game import Game
from .messages import Message


@dataclass(frozen=True)
class Letter:
    message: Message
    names: tuple[str, ...]  # of those who hold its seats now
    sent: datetime | None
    is_held: bool = False  # until the update is up

    @property
    def is_due(self) -> bool:
        """A receipt is a courtesy, which many hosts do without."""
        return not (self.sent or self.is_held or self.message.kind == "receipt")

    @property
    def key(self) -> str:
        return key_of(self.message)


def key_of(message: Message) -> str:
    """A message whose text changes is a new one, and has not been sent. A sub is briefed only once."""
    text = "" if message.kind == "briefing" else message.text
    return hashlib.sha256(repr((message.to, text, message.about)).encode()).hexdigest()[:16]


def outbox(game: Game) -> list[Letter]:
    sent, roster = (game.store.note(Sent) or Sent()).times, game.roster()
    published = game.store.ledger.record()
    due = list(_results(game, published)) if published else []
    held: list[Message] = []
    if not game.ending():
        phase = game.phase()
        due += _before_the_update(game, phase, is_first=published is None)
        held += _results(game, draft_record(game, phase)) if phase.closed else ()
    return [
        Letter(message, tuple(map(roster.holder, message.to)), sent.get(key_of(message)), message in held)
        for message in (*due, *held)
    ]


def mark_sent(game: Game, key: str, *, sent: bool) -> None:
    with game.store.transaction():
        times = {each: time for each, time in (game.store.note(Sent) or Sent()).times.items() if each != key}
        game.store.save(Sent({**times, key: game.clock.now()} if sent else times))


def _before_the_update(game: Game, phase: Phase, *, is_first: bool) -> Iterator[Message]:
    number = phase.stage.number
    subs = of_kind(Substitution, [*game.decisions(number - 1), *game.decisions(number)])
    if is_first:
        yield from messages.briefings(game, phase)
    elif subs:
        yield from messages.sub_briefings(game, phase, [sub.seat for sub in subs])
    drafter = game.drafter()
    yield from game.memo.get((phase, drafter), partial(messages.replies, drafter, phase))
    for each in messages.tasks(game, phase):
        # A draft for a task of the night is part of a result.
        if each.draft and (each.task.wait or each.task in phase.preview.tasks):
            yield Message(_addressees(each.draft, phase), "task", each.draft)


def _addressees(draft: str, phase: Phase) -> tuple[str, ...]:
    """A private draft starts with its recipients."""
    heading = draft.partition("\n")[0].replace("\u2060", "")
    return tuple(name for name in phase.roster.book().mentions(heading) if name in phase.position.players)


def _results(game: Game, record: Record) -> Iterator[Message]:
    """With a correction for anyone who was sent a result that no longer holds."""
    results = record.drafts.results
    outdated = {
        seat for seat, text, sent in already_told(game, record.number) if sent and results.get(seat) != text
    }
    for seat in record.position.players:
        if seat in outdated:
            yield Message(
                (seat,), "correction", game.drafter().retraction(record.name, game.roster().holder(seat))
            )
        if seat in results:
            yield Message((seat,), "result", results[seat])


def already_told(
    game: Game, phase: int, records: Sequence[Record] | None = None
) -> list[tuple[str, str, bool]]:
    """The seat and text of each result published before a correction, and whether it was sent."""
    sent = (game.store.note(Sent) or Sent()).times
    return [
        (seat, text, key_of(Message((seat,), "result", text)) in sent)
        for record in (game.store.ledger.superseded(phase) if records is None else records)
        for seat, text in record.drafts.results.items()
    ]


def compose_url(game: Game, names: Sequence[str]) -> str:
    """Where the GM writes to these members on the forum."""
    ids = {name: member for member, known in game.store.accounts().items() for name in known}
    return game.file.thread.board + game.file.adapter.compose_route(
        names, [ids.get(name) for name in names], game.file.name
    )
