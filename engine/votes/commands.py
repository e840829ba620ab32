"""Finding what looks like a vote in a post, before any name is read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from ..text import Look, Prose, Run

_KEYWORD = re.compile(r"(?<![^\W_])(?:un[- ]?|re-?)?vot(?:e|ing)(?:(?![^\W_])|(?=(?-i:[A-Z][a-z])))", re.I)
_FIRST_WORD = re.compile(r"\W*([^\W\d_]+)")
_OTHER_VERBS = ("lynch", "hang", "eliminate")
_LINE = re.compile(r"[^\n]+")
_CONTEXT = 300  # characters kept on each side, so that a huge line costs no more than a long one


@dataclass(frozen=True)
class Command:
    keyword: str
    unvote: bool
    look: Look
    before: str  # on the same line, outside the run
    lead: str  # in the run, since the keyword before
    argument: str  # in the run, up to the next keyword
    after: str  # what follows the argument, if no keyword does
    followed: bool  # by another keyword in the run
    after_unvote: bool
    misspelt: bool


def find_commands(prose: Prose) -> Iterator[Command]:
    for run in prose.runs:
        for line in _LINE.finditer(prose.text, run.start, run.end):
            yield from _commands_on(prose.text, line.start(), line.end(), run)


def _commands_on(text: str, start: int, end: int, run: Run) -> Iterator[Command]:
    keywords = list(_KEYWORD.finditer(text, start, end))
    misspelt = not keywords
    if misspelt:
        word = _FIRST_WORD.match(text, start, end) if run.look.bold else None
        if not word or not _stands_for_vote(word[1].lower()):
            return
        keywords = [word]
    before = text[max(0, start - _CONTEXT) : start].rpartition("\n")[2]
    lead_start, after_unvote = start, False
    for keyword, following in zip(keywords, [*keywords[1:], None], strict=True):
        argument_end = following.start() if following else end
        unvote = keyword[0].lower().lstrip("#").startswith("un")
        yield Command(
            keyword=keyword[0],
            unvote=unvote,
            look=run.look,
            before=before,
            lead=text[lead_start : keyword.start()][-_CONTEXT:],
            argument=text[keyword.end() : argument_end][:_CONTEXT],
            after="" if following else text[end : end + _CONTEXT],
            followed=following is not None,
            after_unvote=after_unvote,
            misspelt=misspelt,
        )
        lead_start, after_unvote = keyword.end(), unvote


def _stands_for_vote(word: str) -> bool:
    near_vote = word.startswith("v") and OSA.distance(word, "vote") == 1 and word not in ("votes", "voter")
    return near_vote or word in _OTHER_VERBS or (len(word) > 4 and OSA.distance(word, "unvote") == 1)
