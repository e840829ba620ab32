"""Bringing the inbox and the thread into the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..engine.posts import Post
from ..scraper.adapter import TIMES_ADVICE, PageNumber
from ..scraper.errors import ForumError, NoInbox
from ..scraper.forum import Forum
from ..scraper.inbox import Scope, read_inbox
from ..scraper.paging import Progress, read_back
from ..state.store import Store
from .game import Game, Timing
from .passes import Pass

_NEARLY_FULL = 0.8
_NO_TIMES = f"its times cannot be read; {TIMES_ADVICE}"


class _View:
    """The store as a read found it. Pasting does not wait for a poll, and its pages may be the newer."""

    def __init__(self, store: Store) -> None:
        self._store, self._mark = store, store.mark()

    @contextmanager
    def storing(self) -> Iterator[None]:
        with self._store.transaction():
            if self._store.mark() != self._mark:
                raise ForumError("pasted pages overtook this read, so it is left to the next")
            yield
            self._mark = self._store.mark()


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
    if used < _NEARLY_FULL:
        return None
    return f"the inbox is {used:.0%} full; make room, or orders will not arrive"


def fetch_inbox(this: Pass, forum: Forum, *, whole: bool) -> None:
    game, reads, view = this.game, this.game.reads, _View(this.game.store)
    try:
        mail = read_inbox(forum, scope_of(game, this.timing), reads.conversations, again=whole)
    except NoInbox as error:
        this.note(inbox_warning=str(error))
        return
    with view.storing():
        this.messages = game.store.inbox.add(mail.messages, game.clock.now())
        this.note(
            inbox=this.began,
            whole_inbox=this.began if whole else reads.whole_inbox,
            conversations=mail.marks,
            inbox_warning=room_warning(mail.used),
        )
    if mail.is_full:
        raise ForumError("it is full, so the forum is holding new messages back; make room in it")


def add_posts(game: Game, posts: list[Post]) -> int:
    """Says how many were new or changed."""
    if game.reads.thread:
        posts = [replace(post, overlooked=True) if post.edited else post for post in posts]
    return game.store.thread.add(posts, game.clock.now())


def fetch_thread(this: Pass, forum: Forum, progress: Progress, *, whole: bool) -> None:
    game, reads, view = this.game, this.game.reads, _View(this.game.store)
    day_start = (this.timing.follows, -1)
    back_to = day_start if whole else max(day_start, game.store.thread.newest() or day_start)
    present: set[str] = set()

    def keep(posts: list[Post]) -> None:
        if any(post.time is None for post in posts):
            raise ForumError(_NO_TIMES)
        this.posts += add_posts(game, posts)
        present.update(post.id for post in posts)

    def spill(posts: list[Post]) -> None:
        with view.storing():
            keep(posts)
            this.note(whole_thread=None)  # if this read stops here, it leaves a gap behind the newest post

    start = PageNumber(reads.page, reads.page_size)
    stretch = read_back(forum.thread_page, back_to, start, progress, verify=whole, spill=spill)
    with view.storing():
        keep(stretch.posts)
        if whole:
            game.store.thread.mark_deleted(this.timing.follows, present)
        this.note(
            thread=this.began,
            whole_thread=this.began if whole else reads.whole_thread,
            page=stretch.last_page.number,
            page_size=stretch.last_page.size,
        )
