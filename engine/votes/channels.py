"""Where votes are read: the thread, or the GM's inbox."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..posts import History, Post
from ..readings import Status, Verdict
from ..roster import Roster
from ..ruleset import Stage, Voting
from ..text import Span
from .wording import BARE_NAME

NOT_IN_THE_THREAD = "votes go to the GM by private message"
NOT_BY_MESSAGE = "votes go in the thread"
SENT_AT_NIGHT = "it was sent at night, before the day's vote had opened"
_NOT_A_REPLY = r"(?!\s*(?:re|aw|fwd?)\s*:)"
_SUBJECT_IS_A_VOTE = re.compile(rf"{_NOT_A_REPLY}\W*(?:i )?(?:un)?vote\W+\w", re.I)
_SUBJECT_IS_A_LABEL = re.compile(rf"{_NOT_A_REPLY}.*\b(?:vote|ballot)\b", re.I)
_WORDS_OF_A_NAME = 3


@dataclass(frozen=True)
class Channel:
    histories: Sequence[History]
    is_private: bool = False
    judge: Callable[[Verdict], Verdict] = lambda verdict: verdict  # of what is in time, before any ruling


def thread(posts: Sequence[History], voting: Voting) -> Channel:
    return Channel(posts, judge=_set_aside(NOT_IN_THE_THREAD)) if voting.by_message else Channel(posts)


def inbox(messages: Sequence[History], roster: Roster, voting: Voting, stage: Stage) -> Channel:
    """Only the players' messages are looked at, since the GM has other mail."""
    is_read = voting.by_message or (voting.watches_inbox and stage.day)
    ballots = [
        replace(
            each, versions=tuple(replace(one, post=_as_a_post(one.post, roster)) for one in each.versions)
        )
        for each in messages
        if is_read and roster.seat_of(each.first.author)
    ]
    channel = Channel(ballots, is_private=True)
    if not voting.by_message:
        return replace(channel, judge=_set_aside(NOT_BY_MESSAGE))
    return channel if stage.day else replace(channel, judge=_too_early)


def _set_aside(reason: str) -> Callable[[Verdict], Verdict]:
    def judge(verdict: Verdict) -> Verdict:
        if verdict.status is Status.IGNORED:
            return verdict
        return verdict.ignored(reason if verdict.is_suggested else f"talk; {reason}")

    return judge


def _too_early(verdict: Verdict) -> Verdict:
    """A name alone, at night, is an order."""
    is_a_vote = verdict.is_suggested and verdict.target and verdict.reason != BARE_NAME
    return verdict.doubted(SENT_AT_NIGHT, likely=False) if is_a_vote else verdict.ignored("no vote at night")


def _as_a_post(message: Post, roster: Roster) -> Post:
    """What is written to the GM alone needs no bold. Among players, bold sets a vote apart from talk."""
    if {roster.seat_of(name) for name in message.readers} - {None, roster.seat_of(message.author)}:
        return message
    body = (*_heading(message), *message.body)
    return replace(message, body=tuple(span if span.quoted else replace(span, bold=True) for span in body))


def _heading(message: Post) -> tuple[Span, ...]:
    """The subject may hold the vote, or the verb for a name in the text."""
    text = " ".join(span.text for span in message.body if not span.quoted)
    if "vot" in text.lower():
        return ()
    if _SUBJECT_IS_A_VOTE.match(message.subject):
        return (Span(f"{message.subject}\n"),)
    is_a_name = 0 < len(text.split()) <= _WORDS_OF_A_NAME
    return (Span("Vote "),) if is_a_name and _SUBJECT_IS_A_LABEL.match(message.subject) else ()
