"""Posts and private messages, and the versions in which each was seen."""

from dataclasses import dataclass
from datetime import UTC, datetime

from .text import RichText

LONG_AGO = datetime.min.replace(tzinfo=UTC)

Place = tuple[datetime, int]


@dataclass(frozen=True, slots=True)
class Post:
    """A post in a thread, or a private message."""

    id: str
    author: str
    time: datetime | None
    body: RichText
    edited: bool = False  # the forum's own marker, which misses many edits
    number: int | None = None  # the position in the thread, which a deletion shifts
    url: str | None = None
    author_id: str | None = None
    subject: str = ""
    readers: tuple[str, ...] = ()  # everyone in a message's conversation

    @property
    def place(self) -> Place:
        """A key to sort by. Forums give out ids in order, which settles posts of the same second."""
        return self.time or LONG_AGO, int(self.id)


@dataclass(frozen=True, slots=True)
class Version:
    post: Post
    seen: datetime | None = None


@dataclass(frozen=True, slots=True)
class History:
    """Every version of one post, the first seen first."""

    versions: tuple[Version, ...]
    deleted: bool = False

    @classmethod
    def of(cls, post: Post) -> "History":
        return cls((Version(post),))

    @property
    def first(self) -> Post:
        return self.versions[0].post

    @property
    def revision(self) -> str:
        """Changes whenever the post does, so that a ruling is tied to the text that it judged."""
        return f"{len(self.versions)}{'-deleted' if self.deleted else ''}"
