"""Reading the game's conversations, and none of the GM's other mail."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from ..engine.names import account
from ..engine.posts import Post
from ..engine.roster import Roster
from .adapter import Conversation, InboxPage, Member, Page, PageNumber
from .errors import ForumError
from .forum import Forum
from .paging import read_back

_MAX_LIST_PAGES = 200


@dataclass(frozen=True)
class Scope:
    """Which mail belongs to the game."""

    roster: Roster
    names: Mapping[str, Sequence[str]]  # by member id, so that a player who is renamed is still known
    starts: datetime
    since: datetime
    title: str | None = None
    allowed: tuple[str, ...] = ()

    def covers(self, conversation: Conversation) -> bool:
        if conversation.latest < self.since:
            return False
        if conversation.id in self.allowed:
            return True
        if self.title:
            if account(self.title) not in account(conversation.title):
                return False
        elif self.allowed or (conversation.started < self.starts and self._has_outsiders(conversation)):
            return False
        starter = conversation.people[0]
        if self.roster.is_gm(starter.name):  # a role message, once a player has answered it
            return conversation.replies > 0 and any(map(self._plays, conversation.people))
        return self._plays(starter)

    def keeps(self, message: Post) -> bool:
        return self._plays(Member(message.author, message.author_id)) and message.place[0] >= self.since

    def mark(self, conversation: Conversation) -> str:
        """Changes with each new message, and with each sub, whose messages were passed over before."""
        holders = sum(len(seat.holders) for seat in self.roster.seats)
        return f"{conversation.latest.isoformat()} {conversation.replies} {holders}"

    def _plays(self, member: Member) -> bool:
        return any(map(self.roster.seat_of, (member.name, *self.names.get(member.id or "", ()))))

    def _has_outsiders(self, conversation: Conversation) -> bool:
        return not all(self._plays(each) or self.roster.is_gm(each.name) for each in conversation.people)


@dataclass(frozen=True)
class Mail:
    messages: list[Post]
    marks: dict[str, str]  # by conversation: how far it went when it was read
    is_full: bool


def read_inbox(forum: Forum, scope: Scope, known: Mapping[str, str], *, again: bool) -> Mail:
    """`again` also opens conversations with nothing new, to find edits."""
    messages: list[Post] = []
    marks: dict[str, str] = {}
    # The list is read to its end first, because opening a conversation takes time in which it can change.
    pages = list(_list_pages(forum, scope.since))
    listed = {each.id: each for page in pages for each in page.conversations}
    for conversation in filter(scope.covers, listed.values()):
        marks[conversation.id] = scope.mark(conversation)
        if marks[conversation.id] != known.get(conversation.id) or (
            again and forum.adapter.has_conversations
        ):
            fetch = partial(_conversation_page, forum, conversation)
            posts = read_back(fetch, (scope.since, -1), PageNumber(conversation.pages)).posts
            people = tuple(each.name for each in conversation.people)
            messages += (replace(each, readers=each.readers or people) for each in posts if scope.keeps(each))
    return Mail(messages, marks, pages[0].is_full)


def _list_pages(forum: Forum, since: datetime) -> Iterator[InboxPage]:
    first_url = forum.thread.board + forum.adapter.inbox_route
    page = forum.read(first_url, forum.adapter.inbox_page)
    for turn in range(_MAX_LIST_PAGES):
        yield page
        if not page.next_url or not page.conversations or page.conversations[-1].latest < since:
            if turn:  # a reply in the meantime lifts a conversation from a page not yet read to the top
                yield forum.read(first_url, forum.adapter.inbox_page)
            return
        page = forum.read(page.next_url, forum.adapter.inbox_page)
    raise ForumError(f"the inbox has more than {_MAX_LIST_PAGES} pages of recent mail")


def _conversation_page(forum: Forum, conversation: Conversation, number: PageNumber) -> Page:
    url = conversation.url if number.number == 1 else forum.adapter.page_url(conversation.url, number)
    return forum.read(url, lambda page: forum.adapter.conversation_page(page, conversation))
