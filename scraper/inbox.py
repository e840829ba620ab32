"""Reading the game's conversations, and none of the GM's other mail."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ..engine.names import account
from ..engine.posts import Post
from ..engine.roster import Roster
from .adapter import TIMES_ADVICE, Conversation, InboxPage, Member, PageNumber
from .errors import ForumError, PageError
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
    used: float  # the share of the inbox's room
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
            opened = conversation.messages or _open(forum, conversation, scope.since)
            posts = [_timed(each, conversation) for each in opened]
            people = tuple(each.name for each in conversation.people)
            messages += (replace(each, readers=each.readers or people) for each in posts if scope.keeps(each))
    return Mail(messages, marks, pages[0].used, pages[0].is_full)


def _timed(message: Post, row: Conversation) -> Post:
    """One date may leave open the order of day and month, which the list's many dates have settled."""
    if message.time:
        return message
    if not row.listed or row.listed.id != message.id:
        raise PageError(f"a message's time cannot be read; {TIMES_ADVICE}")
    return replace(message, time=row.listed.time, leeway=row.listed.leeway)


def _list_pages(forum: Forum, since: datetime) -> Iterator[InboxPage]:
    page = forum.inbox_page()
    for turn in range(_MAX_LIST_PAGES):
        yield page
        if not page.next_url or page.reaches(since):
            if turn:  # a reply in the meantime lifts a conversation from a page not yet read to the top
                yield forum.inbox_page()
            return
        page = forum.inbox_page(page.next_url)
    raise ForumError(f"the inbox has more than {_MAX_LIST_PAGES} pages of recent mail")


def _open(forum: Forum, conversation: Conversation, since: datetime) -> list[Post]:
    return read_back(
        forum.conversation_pages(conversation), (since, -1), PageNumber(conversation.pages)
    ).posts
