"""A message with no verb, from someone who has an order to give."""

import re

from ..absences import without_absences
from ..names import Fit, NameBook
from ..readings import Status, Verdict, verdict_on
from ..roster import Roster
from ..text import Prose
from .filler import is_filler

# Filler that makes a lone name as likely to be thanks for a result.
_ACKNOWLEDGEMENT = re.compile(r"\b(?:got|noted|confirm(?:ed)?|so|is)\b", re.I)
_WITHDRAWAL = re.compile(r"\b(?:pass|cancel|withdraw|no (?:order|action))\b", re.I)
_SHORT_REMARK = 8  # words


def read_remark(prose: Prose, roster: Roster, book: NameBook, *, among_players: bool) -> Verdict | None:
    """`among_players`: in a group conversation, and not addressed to the GM."""
    text = prose.meant().strip()
    names = roster.alive_among(book.mentions(text))
    text = text if names else without_absences(text)
    short = len(text.split()) <= _SHORT_REMARK
    if verdict := _withdrawal(text) or (_lone_name(text, roster, book) if short else None):
        return (
            verdict.doubted("in a group conversation, with no verb", likely=True)
            if among_players
            else verdict
        )
    if among_players:
        bold = "\n".join(prose.text[run.start : run.end] for run in prose.runs if run.look.bold)
        in_passing = names if short and len(names) == 1 and "?" not in text else ()
        names = roster.alive_among(book.mentions(bold)) or in_passing
    if not names and (among_players or is_filler(text)):
        return None
    return Verdict(Status.QUESTION, "no clear order in the message", names[0] if names else None).offering(
        names
    )


def _withdrawal(text: str) -> Verdict | None:
    withdraws = _WITHDRAWAL.search(text) and is_filler(_WITHDRAWAL.sub("", text))
    return Verdict(Status.COUNTED, "a pass") if withdraws else None


def _lone_name(text: str, roster: Roster, book: NameBook) -> Verdict | None:
    """One name, with nothing but filler around it."""
    for word in re.finditer(r"\S+", text):
        if _ACKNOWLEDGEMENT.search(text) or not is_filler(text[: word.start()]):
            break
        match = book.match(text[word.start() :])
        if match.fit is not Fit.UNSURE and is_filler(match.rest) and not roster.is_gm(match.names[0]):
            verdict = verdict_on(match, roster)
            # A player may be called Will.
            return verdict.doubted("a name, or an ordinary word", likely=True) if is_filler(text) else verdict
    return None
