"""The close: the night and its tasks on one page, and the public update on another."""

from flask import g, request
from flask.typing import ResponseReturnValue

from ...engine.events import Task
from ...engine.record import Record
from ...service import drafting, messages, operations, publishing
from ...service.game import Game
from ...service.story import leaks, save_story, story_of
from ..context import decided, done, field, game_page, page, require_fresh, stamp
from .posts import parts_of


def _task_stamp(game: Game, task: Task | None) -> str:
    return stamp(decided(game), task)


def _decide(game: Game) -> ResponseReturnValue:
    with operations.desk(game, f"answered by {g.user.name}") as desk:
        task = next(
            (each for each in messages.open_tasks(game, desk.phase) if each.key == field("key")), None
        )
        require_fresh(_task_stamp(game, task), "the task has changed, or another GM has decided something")
        desk.decide(field("key"), field("answer"))
    return done("The task is answered.", "night")


@game_page("/close", on_post=_decide)
def night(game: Game) -> ResponseReturnValue:
    phase = game.phase()
    record = drafting.draft_record(game, phase) if phase.closed else game.timing().previous
    live = [each.first for each in phase.posts if not each.deleted]
    return page(
        "night",
        phase=phase,
        record=record,
        tasks=[(each, _task_stamp(game, each.task)) for each in messages.tasks(game, phase)],
        weighty=sum(question.matters for question in phase.questions),
        last_in=next((post for post in reversed(live) if not phase.window.is_late(post.time)), None),
        first_out=next((post for post in live if phase.window.is_late(post.time)), None),
    )


def _story_stamp(game: Game) -> str:
    number = game.timing().stage.number
    return stamp(number, story_of(game, number))


def _update_stamp(record: Record) -> str:
    return stamp(record.number, record.drafts.update, record.drafts.results)


def _save_or_publish(game: Game) -> ResponseReturnValue:
    with game.store.transaction():
        if "story" in request.form:
            require_fresh(_story_stamp(game), "another GM has changed the story, or published the phase")
            save_story(game, request.form["story"])
            return done("The story is saved. It stays through any redraft.", "update")
        record = drafting.draft_record(game, game.phase()) if game.timing().closed else None
        require_fresh(
            _update_stamp(record) if record else "open", "the update is no longer the one that you saw"
        )
        published = publishing.publish(game, anyway="anyway" in request.form, reason=f"by {g.user.name}")
    return done(f"{published.name} is published.", "messages")


@game_page("/update", on_post=_save_or_publish, after_the_end=True)
def update(game: Game) -> ResponseReturnValue:
    phase = None if game.ending() else game.phase()
    is_draft = bool(phase and phase.closed)
    record = drafting.draft_record(game, phase) if phase and is_draft else game.store.ledger.record()
    if record and is_draft:
        drafting.note_shown(game, record)
    story = story_of(game, phase.stage.number) if phase else ""
    correction = record and drafting.correction_post(game, record)
    return page(
        "update",
        phase=phase,
        record=record,
        is_draft=is_draft,
        story=story,
        story_stamp=phase and _story_stamp(game),
        leaks=leaks(game, phase, story) if phase else [],
        update_stamp=record and _update_stamp(record),
        final_count=record and record.drafts.final_count and parts_of(game, record.drafts.final_count),
        update=record and parts_of(game, record.drafts.update),
        correction=correction and parts_of(game, correction),
        roster=parts_of(game, drafting.roster_post(game)) if record and not is_draft else None,
        obstacles=[cause for cause, _ in publishing.surprises(game, phase)] if phase and is_draft else [],
        thread=game.file.thread.url,
    )
