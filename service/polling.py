"""One pass of the worker: read the forum, store what is new, and close the phase if it is time."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from ..engine.schedule import cutoff
from ..scraper.adapter import PageNumber
from ..scraper.errors import AskedToWait, ForumError
from ..scraper.inbox import Scope, read_inbox
from ..scraper.paging import Progress, read_thread, unreported
from .clock import iso
from .game import Game, Timing
from .session import Session, open_session

REREAD_EVERY = timedelta(minutes=30)


@dataclass
class Pass:
    game: Game
    timing: Timing
    began: datetime
    whole: bool  # the whole day, and not just what is new
    posts: int = 0  # new or changed
    messages: int = 0
    closed: bool = False  # by this pass

    def summary(self) -> str:
        news = f"new or changed posts: {self.posts}, messages: {self.messages}"
        if not self.closed:
            return news
        questions = len(self.game.phase().questions)
        return f"{news}; {self.timing.stage.name} is closed and drafted; open questions: {questions}"


def poll(game: Game, progress: Progress = unreported, *, retry_login: bool = False) -> Pass:
    """Raises ForumError if any part could not be read. What could be read is kept, and nothing is closed."""
    began, timing, reads = game.clock.now(), game.timing(), game.reads
    if reads.wait_until and began < reads.wait_until:
        raise ForumError(f"the forum asked for a wait until {iso(reads.wait_until)}")
    closing = began >= cutoff(timing.deadline) and not timing.closed
    this = Pass(game, timing, began, closing or not reads.whole or began - reads.whole >= REREAD_EVERY)
    with open_session(game.file, game.clock, retry_login=retry_login) as session:
        failures, wait_until = _read_both(this, session, progress)
    with game.store.transaction():
        reads = replace(game.reads, tried=began, alarm="; ".join(failures) or None, wait_until=wait_until)
        game.store.save(replace(reads, whole=began) if this.whole and not failures else reads)
        if closing and not failures:
            game.store.ledger.close(timing.stage.number, began)
            this.closed = True
    if reads.alarm:
        raise ForumError(reads.alarm)
    return this


def _read_both(this: Pass, session: Session, progress: Progress) -> tuple[list[str], datetime | None]:
    # The inbox comes first because it proves the login, and a guest may be sent a cached thread.
    parts = {
        "inbox": partial(_read_inbox, this, session),
        "thread": partial(_read_thread, this, session, progress),
    }
    if not this.game.file.forum.login:
        del parts["inbox"]
    failures = []
    for name, read in parts.items():
        try:
            with session.remembering_refusal():
                read()
        except ForumError as error:
            failures.append(f"the {name} could not be read: {error}")
            if isinstance(error, AskedToWait):
                return failures, this.game.clock.now() + timedelta(seconds=error.seconds)
    return failures, None


def _read_inbox(this: Pass, session: Session) -> None:
    game, forum = this.game, this.game.file.forum
    scope = Scope(game.roster(), this.timing.follows, forum.inbox_title, tuple(map(str, forum.conversations)))
    session.enter()
    mail = read_inbox(session.forum, scope, game.reads.conversations, again=this.whole)
    with game.store.transaction():
        if not _overtaken(this, game.reads.inbox):
            this.messages = game.store.inbox.add(mail.messages, game.clock.now())
            game.store.save(replace(game.reads, inbox=this.began, conversations=mail.marks))


def _read_thread(this: Pass, session: Session, progress: Progress) -> None:
    game, day_start = this.game, (this.timing.follows, -1)
    back_to = day_start if this.whole else max(day_start, game.store.thread.newest() or day_start)
    start = PageNumber(game.reads.page, game.reads.page_size)
    stretch = read_thread(session.forum, back_to, start, progress, verify=this.whole)
    if any(post.time is None for post in stretch.posts):
        raise ForumError("its times cannot be read; set forum.timezone, and a full date format on the forum")
    with game.store.transaction():
        if not _overtaken(this, game.reads.thread):
            this.posts = game.store.thread.add(stretch.posts, game.clock.now())
            if this.whole:
                game.store.thread.mark_deleted(this.timing.follows, stretch.posts)
            page, size = stretch.last_page
            game.store.save(replace(game.reads, thread=this.began, page=page, page_size=size))


def _overtaken(this: Pass, last_read: datetime | None) -> bool:
    """Whether another process has stored a later read. An older view would look like edits and deletions."""
    overtaken = bool(last_read and this.began < last_read <= this.game.clock.now())
    if overtaken and this.whole:
        raise ForumError("another poll ran at the same time")
    return overtaken
