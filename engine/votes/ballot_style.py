"""A private message, restyled as the same vote would be written in the thread."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..posts import Post
from ..roster import Roster
from ..text import Span

_VOTE = re.compile(r"vot(?:e|ing)", re.I)
_WISH = r"(?:i['’]d|i would) like to|i (?:want|wish|choose) to|i['’]?ll|i will|i(?:['’]m| am) going to|please"
_COURTESY = re.compile(
    rf"(?:^\s*|(?<=[,:;] ))(?:(?:{_WISH}) vote|i(?: have|['’]ve)? voted"
    rf"|(?:(?:{_WISH}|i) )?(?:change|switch|move|put|cast) my vote (?:to|on|for)"
    r"|my vote(?: today)? (?:is(?: for| on)?|goes (?:to|on)))\b",
    re.I,
)
_NAME_FIRST = re.compile(r"^\s*(.{1,100}?) (?:gets|has) my vote\b", re.I)
_REASON = re.compile(r"\b(?:because|since)\b(?!.{0,300}vot)", re.I)
_NOT_A_REPLY = r"(?!\s*(?:re|aw|fwd?)\s*:)"
_SUBJECT_IS_A_VOTE = re.compile(rf"{_NOT_A_REPLY}\W*(?:i )?(?:un)?vote\W+\w", re.I)
_SUBJECT_IS_A_LABEL = re.compile(rf"{_NOT_A_REPLY}.*\b(?:vote|ballot)\b", re.I)
_WORDS_OF_A_NAME = 3


class BallotStyle:
    """What is written to the GM alone needs no bold. Among players, bold sets a vote apart from talk."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        dotted = (re.escape(name) for name, _ in roster.spellings() if set(name) & set(".!?"))
        letter = "|".join((*dotted, r"[^.!?\n]"))
        self._sentence = re.compile(rf"(?:{letter})+[.!?]*|[.!?\n]+", re.I)

    def as_a_post(self, message: Post) -> Post:
        seat_of, own = self._roster.seat_of, [span for span in message.body if not span.quoted]
        has_company = set(map(seat_of, message.readers)) - {None, seat_of(message.author)}
        if has_company or any(span.bold and _VOTE.search(span.text) for span in own):
            return message
        text = "".join(span.text for span in own)
        if _VOTE.search(text):
            return replace(message, body=tuple(self._with_bold_votes(message.body)))
        if _SUBJECT_IS_A_VOTE.match(message.subject):
            return replace(message, body=(Span(message.subject, bold=True),))
        is_a_name = len(text.split()) <= _WORDS_OF_A_NAME and self._roster.book().mentions(text)
        verb = [Span("Vote ")] if is_a_name and _SUBJECT_IS_A_LABEL.match(message.subject) else []
        return replace(message, body=tuple(replace(span, bold=True) for span in (*verb, *own)))

    def _with_bold_votes(self, body: tuple[Span, ...]) -> Iterator[Span]:
        """A sentence may run on through a change of style, such as a mention."""
        is_in_a_vote = False
        for span in body:
            for sentence in self._sentence.findall(span.text):
                is_in_a_vote = not span.quoted and (is_in_a_vote or bool(_VOTE.search(sentence)))
                part = replace(span, text=sentence)
                yield from _as_a_vote(part) if is_in_a_vote else [part]
                is_in_a_vote = is_in_a_vote and not sentence.endswith((".", "!", "?", "\n"))


def _as_a_vote(sentence: Span) -> list[Span]:
    """The reason stays out of the bold, as it may name other players."""
    text = _COURTESY.sub(" Vote", _NAME_FIRST.sub(r" Vote \1", sentence.text))
    end = reason.start() if (reason := _REASON.search(text)) else len(text)
    return [replace(sentence, text=text[:end], bold=True), replace(sentence, text=text[end:])]
