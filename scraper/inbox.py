"""Reading the game's conversations, and none of the GM's other mail."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from ..engine.names import account
from ..engine.posts import Post
from ..engine.roster import Roster
from .adapter import Conversation, Page, PageNumber
from .errors import ForumError
from .forum import Forum
from .paging import read_back

_MAX_LIST_PAGES = 200


@dataclass(frozen=True)
class Scope:
    """Which mail belongs to the game."""

    roster: Roster
    since: datetime
    title: str | None = None
    allowed: tuple[str, ...] = ()

    def covers(self, conversation: Conversation) -> bool:
        if conversation.latest < self.since:
            return False
        if conversation.id in self.allowed:
            return True
        if self.title is None and self.allowed:
            return False
        if self.title and account(self.title) not in account(conversation.title):
            return False
        if self.roster.is_gm(conversation.starter):  # a role message, once a player has answered it
            return conversation.replies > 0 and any(map(self.roster.seat_of, conversation.people))
        return self.roster.seat_of(conversation.starter) is not None

    def keeps(self, message: Post) -> bool:
        return bool(self.roster.seat_of(message.author) and message.time and message.time >= self.since)


@dataclass(frozen=True)
class Mail:
    messages: list[Post]
    marks: dict[str, str]  # by conversation: how far it went when it was read


def read_inbox(forum: Forum, scope: Scope, known: Mapping[str, str], *, again: bool) -> Mail:
    """`again` also opens conversations with nothing new, to find edits."""
    messages: list[Post] = []
    marks: dict[str, str] = {}
    # The list is read to its end first, because opening a conversation takes time in which it can change.
    for conversation in {
        each.id: each for each in _listed(forum, scope.since) if scope.covers(each)
    }.values():
        marks[conversation.id] = f"{conversation.latest.isoformat()} {conversation.replies}"
        if marks[conversation.id] != known.get(conversation.id) or (
            again and forum.adapter.messages_can_change
        ):
            fetch = partial(_conversation_page, forum, conversation)
            posts = read_back(fetch, (scope.since, -1), PageNumber(conversation.pages)).posts
            messages += (
                replace(each, readers=each.readers or conversation.people)
                for each in posts
                if scope.keeps(each)
            )
    return Mail(messages, marks)


def _listed(forum: Forum, since: datetime) -> Iterator[Conversation]:
    first_url = forum.thread.board + forum.adapter.inbox_route
    page = forum.read(first_url, forum.adapter.inbox_page)
    for turn in range(_MAX_LIST_PAGES):
        yield from page.conversations
        if not page.next_url or not page.conversations or page.conversations[-1].latest < since:
            if turn:  # a reply in the meantime lifts a conversation from a page not yet read to the top
                yield from forum.read(first_url, forum.adapter.inbox_page).conversations
            return
        page = forum.read(page.next_url, forum.adapter.inbox_page)
    raise ForumError(f"the inbox has more than {_MAX_LIST_PAGES} pages of recent mail")


def _conversation_page(forum: Forum, conversation: Conversation, number: PageNumber) -> Page:
    url = conversation.url if number.number == 1 else forum.adapter.page_url(conversation.url, number)
    return forum.read(url, lambda page: forum.adapter.conversation_page(page, conversation))
