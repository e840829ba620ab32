"""One pass of the worker: read the forum, store what is new, and close the phase if it is time."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from ..engine.errors import describe
from ..engine.posts import Post
from ..engine.schedule import cutoff
from ..scraper.adapter import TIMES_ADVICE, PageNumber
from ..scraper.dates import Dates
from ..scraper.errors import AskedToWait, ForumError, LoginLapsed, LoginNeeded, NoInbox
from ..scraper.forum import Forum
from ..scraper.inbox import Scope, read_inbox
from ..scraper.paging import Progress, read_back, unreported
from .backups import back_up_close
from .clock import iso, skew_warning
from .files import locked
from .game import Game, Timing
from .publishing import publish_if_posted
from .session import open_forum

REREAD_EVERY = timedelta(minutes=30)
_LAST_MOMENTS = timedelta(minutes=1)
_NEARLY_FULL = 0.8
_NO_TIMES = f"its times cannot be read; {TIMES_ADVICE}"


@dataclass
class Pass:
    game: Game
    timing: Timing
    began: datetime
    posts: int = 0  # new or changed
    messages: int = 0
    closed: bool = False  # by this pass
    published: bool = False
    failures: list[str] = field(default_factory=list)
    wait_until: datetime | None = None
    backup_failure: str | None = None
    login_lapsed: bool = False
    dates: Dates = field(default_factory=Dates)
    is_early: bool = False  # by the forum's clock

    @property
    def is_due(self) -> bool:
        return self.began >= cutoff(self.timing.deadline) and not (self.is_early or self.timing.closed)

    @property
    def can_close(self) -> bool:
        return self.is_due and not self.failures

    @property
    def has_news(self) -> bool:
        return bool(self.posts or self.messages or self.closed or self.published)

    def needs_whole(self, part: str, last_whole: datetime | None) -> bool:
        """Whether to read the whole day, and not just what is new."""
        if self.can_close or (self.is_due and not is_final(self.game, self.timing, part)):
            return True
        if last_whole and timedelta(0) < cutoff(self.timing.deadline) - self.began <= _LAST_MOMENTS:
            return False  # it would still be running at the cut-off, and hold up the closing read
        return last_whole is None or abs(self.began - last_whole) >= REREAD_EVERY

    @contextmanager
    def reading(self, part: str) -> Iterator[None]:
        """A part that is read after the cut-off need not be pasted, even if the other fails."""
        is_read = False
        try:
            yield
            is_read = True
        except ForumError as error:
            self.failures.append(f"the {part} could not be read: {error}")
            if isinstance(error, AskedToWait):
                self.wait_until = self.game.clock.now() + timedelta(seconds=error.seconds)
            self.login_lapsed |= isinstance(error, LoginLapsed | LoginNeeded)
        if self._check_dates() and is_read:
            self.note(final=self.game.reads.final | {part: self.began})

    def _check_dates(self) -> bool:
        """Only pages that the forum made after the cut-off can close the phase. Says whether these are."""
        dates, closes = self.dates, cutoff(self.timing.deadline)
        self.is_early |= self.began - timedelta(seconds=max(dates.lead or 0, 0)) < closes
        oldest = min(self.began - timedelta(seconds=dates.stalest), dates.earliest or closes)
        if self.can_close and oldest < closes:
            self.failures.append("the forum or a cache sent a page that may be from before the cut-off")
        return self.is_due and oldest >= closes

    def close(self) -> None:
        """The one place where a deadline is closed, for a poll and for pasted pages."""
        self.game.store.ledger.close(self.timing.stage.number, self.began)
        self.closed = True

    def note(self, **changes: Any) -> None:
        with self.game.store.transaction():
            self.game.store.save(replace(self.game.reads, **changes))

    def note_outcome(self, alarm: str | None) -> None:
        reads = self.game.reads
        self.note(
            tried=self.began,
            alarm=alarm,
            wait_until=self.wait_until,
            failing_since=min(reads.failing_since or self.began, self.began) if alarm else None,
            login_lapsed=bool(alarm) and (self.login_lapsed or reads.login_lapsed),
            clock_lead=reads.clock_lead if self.dates.lead is None else self.dates.lead,
        )

    def summary(self) -> str:
        warnings = self.backup_failure, skew_warning(self.dates.lead), self.game.reads.inbox_warning
        return "; ".join(filter(None, (self._news(), *warnings)))

    def _news(self) -> str:
        news = f"new or changed posts: {self.posts}, messages: {self.messages}"
        if self.published:
            return f"{news}; the update of {self.timing.stage.name} is in the thread, so it is published"
        if not self.closed:
            return news
        questions = len(self.game.phase().questions)
        return f"{news}; {self.timing.stage.name} is closed and drafted; open questions: {questions}"


def is_final(game: Game, timing: Timing, part: str) -> bool:
    """Whether a poll has read all of the "thread", or the "inbox", since the cut-off."""
    began = game.reads.final.get(part)
    return bool(began and began >= cutoff(timing.deadline))


def respect_wait(game: Game) -> None:
    """A wait is void if the clock has been put back since."""
    reads = game.reads
    if reads.tried and reads.wait_until and reads.tried <= game.clock.now() < reads.wait_until:
        raise ForumError(f"the forum asked for a wait until {iso(reads.wait_until)}")


def poll(game: Game, progress: Progress = unreported, *, retry_login: bool = False) -> Pass:
    """Raises ForumError if any part could not be read. What could be read is kept, and nothing is closed."""
    # One at a time: an older view stored over a newer one would look like edits and deletions.
    with locked(game.file.beside(".db")):
        respect_wait(game)
        this = Pass(game, game.timing(), game.clock.now())
        try:
            with open_forum(game.file, game.clock, retry_login=retry_login) as forum:
                _read_forum(this, forum, progress)
        except Exception as error:
            with suppress(sqlite3.Error):  # the database may be the fault
                this.note_outcome(describe(error))
            raise
        with game.store.transaction():
            this.note_outcome("; ".join(this.failures) or None)
            if this.can_close:
                this.close()
        this.backup_failure = back_up_close(game)
    if this.failures:
        raise ForumError("; ".join(this.failures))
    this.published = publish_if_posted(game) is not None
    return this


def _read_forum(this: Pass, forum: Forum, progress: Progress) -> None:
    this.dates = forum.client.dates
    # The inbox comes first because it proves the login, and a guest may be sent a cached thread.
    if this.game.file.forum.login:
        with this.reading("inbox"):
            _read_inbox(this, forum)
    if not this.wait_until:
        with this.reading("thread"):
            _read_thread(this, forum, progress)


def scope_of(game: Game, timing: Timing) -> Scope:
    table = game.file.forum
    return Scope(
        roster=game.roster(),
        names=game.store.accounts(),
        starts=game.file.schedule.starts,
        since=timing.follows,
        title=table.inbox_title,
        allowed=tuple(map(str, table.conversations)),
    )


def room_warning(used: float) -> str | None:
    return (
        f"the inbox is {used:.0%} full; make room, or orders will not arrive"
        if used >= _NEARLY_FULL
        else None
    )


def _read_inbox(this: Pass, forum: Forum) -> None:
    game, reads = this.game, this.game.reads
    whole = this.needs_whole("inbox", reads.whole_inbox)
    try:
        mail = read_inbox(forum, scope_of(game, this.timing), reads.conversations, again=whole)
    except NoInbox as error:
        return this.note(inbox_warning=str(error))
    with game.store.transaction():
        this.messages = game.store.inbox.add(mail.messages, game.clock.now())
        this.note(
            inbox=this.began,
            whole_inbox=this.began if whole else reads.whole_inbox,
            conversations=mail.marks,
            inbox_warning=room_warning(mail.used),
        )
    if mail.is_full:
        raise ForumError("it is full, so the forum is holding new messages back; make room in it")
    return None


def add_posts(game: Game, posts: list[Post]) -> int:
    """Says how many were new or changed."""
    if game.reads.thread:
        posts = [replace(post, overlooked=True) if post.edited else post for post in posts]
    return game.store.thread.add(posts, game.clock.now())


def _read_thread(this: Pass, forum: Forum, progress: Progress) -> None:
    game, reads, day_start = this.game, this.game.reads, (this.timing.follows, -1)
    whole = this.needs_whole("thread", reads.whole_thread)
    back_to = day_start if whole else max(day_start, game.store.thread.newest() or day_start)
    present: set[str] = set()

    def keep(posts: list[Post]) -> None:
        if any(post.time is None for post in posts):
            raise ForumError(_NO_TIMES)
        this.posts += add_posts(game, posts)
        present.update(post.id for post in posts)

    def spill(posts: list[Post]) -> None:
        with game.store.transaction():
            keep(posts)
            this.note(whole_thread=None)  # if this read stops here, it leaves a gap behind the newest post

    start = PageNumber(reads.page, reads.page_size)
    stretch = read_back(forum.thread_page, back_to, start, progress, verify=whole, spill=spill)
    with game.store.transaction():
        keep(stretch.posts)
        if whole:
            game.store.thread.mark_deleted(this.timing.follows, present)
        this.note(
            thread=this.began,
            whole_thread=this.began if whole else reads.whole_thread,
            page=stretch.last_page.number,
            page_size=stretch.last_page.size,
        )
