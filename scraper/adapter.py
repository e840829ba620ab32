"""What Wolfclerk needs to know about one forum software."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, NamedTuple

from ..engine.posts import Post
from .document import Document
from .errors import PageError


@dataclass(frozen=True)
class Thread:
    board: str  # the forum's own address, to which a route is added
    id: str
    url: str


class PageNumber(NamedTuple):
    number: int = 1
    size: int | None = None  # posts to a page, where an address needs it


@dataclass(frozen=True)
class Page:
    """One page of a thread or a conversation."""

    posts: tuple[Post, ...]
    number: int = 1
    last: int = 1
    size: int | None = None
    title: str = ""


class Member(NamedTuple):
    name: str
    id: str | None = None


@dataclass(frozen=True)
class Conversation:
    """A row of the inbox: all that is known without opening it."""

    id: str
    url: str
    title: str
    people: tuple[Member, ...]  # the starter first
    started: datetime
    latest: datetime
    replies: int = 0
    pages: int = 1


@dataclass(frozen=True)
class InboxPage:
    conversations: tuple[Conversation, ...]  # the latest first
    next_url: str | None
    is_full: bool = False  # so that new messages are held back


@dataclass(frozen=True)
class LoginForm:
    route: str
    selector: str
    user_field: str
    extra_fields: dict[str, str]
    least_age: float = 0.0  # seconds that must pass before it is sent
    second_step: str | None = None  # a selector for the page that asks for a code


class Adapter(ABC):
    engine: ClassVar[str]
    login: ClassVar[LoginForm]
    inbox_route: ClassVar[str]
    has_conversations: ClassVar[bool]  # or else single messages, which cannot change once listed

    @abstractmethod
    def recognises(self, page: Document) -> bool: ...

    @abstractmethod
    def locate(self, url: str) -> Thread | None:
        """The thread, if this is the address of any of its pages."""

    @abstractmethod
    def page_url(self, url: str, page: PageNumber) -> str: ...

    @abstractmethod
    def compose_route(self, names: Sequence[str], ids: Sequence[str | None], title: str) -> str:
        """The page for a new private message to these members, filled in as far as the forum allows."""

    @abstractmethod
    def is_logged_in(self, page: Document) -> bool: ...

    @abstractmethod
    def refusal(self, page: Document) -> PageError:
        """What a page is, when it is not the one that was asked for."""

    @abstractmethod
    def thread_page(self, page: Document) -> Page: ...

    @abstractmethod
    def inbox_page(self, page: Document) -> InboxPage: ...

    @abstractmethod
    def conversation_page(self, page: Document, conversation: Conversation) -> Page: ...


def unreadable(what: str) -> PageError:
    return PageError(f"the page shows no {what} where Wolfclerk expects it; the forum's theme may be unusual")
