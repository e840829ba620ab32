"""Reading a thread's or a conversation's pages without losing a post."""

from collections.abc import Callable
from dataclasses import dataclass

from ..engine.posts import LONG_AGO, Place, Post
from .adapter import Page, PageNumber
from .errors import ForumError

Fetch = Callable[[PageNumber], Page]
Progress = Callable[[int, int], None]  # pages read, and the most that there could be

BEGINNING: Place = (LONG_AGO, -1)
_ATTEMPTS = 3


def unreported(done: int, total: int) -> None:
    """For a caller with nobody to show progress to."""


@dataclass(frozen=True)
class Stretch:
    """Every post from some place to the end."""

    posts: list[Post]
    last_page: PageNumber


def read_back(
    fetch: Fetch, back_to: Place, start: PageNumber, progress: Progress = unreported, *, verify: bool = False
) -> Stretch:
    """Reads from the last page backwards. A deletion moves posts to earlier pages, which are still to come.

    A post let out of moderation moves them the other way. To `verify` is to look at the last page once more
    and to start again if anything has shifted.
    """
    for _ in range(_ATTEMPTS):
        pages = [_last_page(fetch, start)]
        last = pages[0]
        start = PageNumber(last.number, last.size)
        progress(1, last.number)
        while pages[-1].number > 1 and not _reaches(pages[-1], back_to):
            page = fetch(PageNumber(pages[-1].number - 1, last.size))
            if page.number != pages[-1].number - 1 and page.number != page.last:
                raise ForumError("the forum sent another page than the one asked for")
            if page.number >= pages[-1].number:
                raise ForumError("the forum sent the same page again")
            pages.append(page)
            progress(len(pages), last.number)
        if not verify or len(pages) == 1 or _ids(fetch(start))[: len(last.posts)] == _ids(last):
            posts = {post.id: post for page in pages for post in page.posts}
            return Stretch(sorted(posts.values(), key=lambda post: post.place), start)
    raise ForumError("the thread's pages kept shifting while they were read")


def _last_page(fetch: Fetch, start: PageNumber) -> Page:
    page = fetch(start)
    while page.number < page.last:
        further = fetch(PageNumber(page.last, page.size))
        if further.number <= page.number and further.number < further.last:
            raise ForumError("the forum sent another page than the one asked for")
        page = further
    return page


def _reaches(page: Page, back_to: Place) -> bool:
    # A post pinned to every page proves nothing. It shows by its number, and failing that it is the oldest.
    posts = sorted((post for post in page.posts if post.time), key=lambda post: post.place)[1:]
    lowest = (posts[-1].number or 0) - len(page.posts) if posts else 0
    return any(post.place <= back_to for post in posts if post.number is None or post.number > lowest)


def _ids(page: Page) -> list[str]:
    return [post.id for post in page.posts]
