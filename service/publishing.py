"""Making a draft history, and taking a decision back."""

from datetime import datetime, timedelta

from ..engine.decisions import Publication, Substitution
from ..engine.errors import BadInput
from ..engine.phase import Phase
from ..engine.record import Record
from ..engine.schedule import cutoff
from ..state.ledger import Logged
from .clock import iso
from .drafting import closed_phase, draft_record, shown_update
from .game import Game


def publish(game: Game, at: datetime | None = None, *, anyway: bool = False, reason: str = "") -> Record:
    """Stores the phase as drafted, and opens the next from `at`, when the update went up."""
    with game.store.transaction():
        now, phase = game.clock.now(), closed_phase(game)
        if at and not cutoff(phase.deadline) <= at <= now:
            raise BadInput(f"--at: must be between the cut-off, {iso(cutoff(phase.deadline))}, and now")
        record = draft_record(game, phase, at)
        if record.next_deadline and record.next_deadline <= record.published:
            raise BadInput(
                f"{game.file.path}: the next deadline has passed; move it with `wolfclerk extend --next`"
            )
        if not anyway:
            _refuse_surprises(game, phase, record)
        logged = game.store.ledger.add(record.number, Publication(record.published), now, reason)
        game.store.ledger.keep(logged.id, record)
    return record


def _refuse_surprises(game: Game, phase: Phase, record: Record) -> None:
    if weighty := [question.reading.key for question in phase.questions if question.matters]:
        raise BadInput(
            f"{game.file.path}: open questions can change the result ({', '.join(weighty)}); "
            "see `wolfclerk questions`, or publish --anyway"
        )
    for task in phase.resolve(game.seed).tasks:
        until = cutoff(phase.deadline) + timedelta(minutes=task.wait)
        if task.wait and task.answer is None and game.clock.now() < until:
            raise BadInput(
                f"{game.file.path}: a task waits for an answer until {iso(until)}; "
                "see `wolfclerk tasks`, or publish --anyway"
            )
    if _may_have_unread_orders(game, phase):
        raise BadInput(
            f"{game.file.path}: a sub's messages have not been read yet; run `wolfclerk poll` first"
        )
    if shown_update(game, phase) not in (None, record.drafts.update):
        raise BadInput(
            f"{game.file.path}: the update has changed since you printed it; "
            "see `wolfclerk draft` again, or publish --anyway"
        )


def _may_have_unread_orders(game: Game, phase: Phase) -> bool:
    """Whether a sub was dated back into the phase after the inbox was last read."""
    last_read = game.reads.inbox
    return any(
        isinstance(each.decision, Substitution) and not phase.window.is_late(each.decision.since)
        for each in game.store.ledger.standing()
        if game.file.forum.login and last_read and each.made > last_read
    )


def undo(game: Game, decision_id: int | None = None) -> Logged:
    """Withdraws the latest decision, or the one named. It stays in the log."""
    with game.store.transaction():
        standing = game.store.ledger.standing()
        chosen = next((each for each in reversed(standing) if decision_id in (None, each.id)), None)
        if chosen is None:
            raise BadInput(f"{game.file.path}: no such decision stands; see `wolfclerk log`")
        if obstacle := _obstacle(game, chosen, standing, named=decision_id is not None):
            raise BadInput(f"{game.file.path}: {obstacle}")
        game.store.ledger.withdraw(chosen.id, game.clock.now())
    return chosen


def _obstacle(game: Game, chosen: Logged, standing: list[Logged], *, named: bool) -> str | None:
    later = [each for each in standing if each.id > chosen.id]
    if any(isinstance(each.decision, Publication) for each in later):
        return f"decision {chosen.id} belongs to a published phase"
    if not isinstance(chosen.decision, Publication):
        return None
    if not named:
        return f"the last decision published a phase; to reopen it, name the decision: {chosen.id}"
    if later:
        return f"undo the decisions made since first: {', '.join(str(each.id) for each in later)}"
    return (
        "the next phase has closed, so this one stands"
        if not game.ending() and game.timing().closed
        else None
    )
