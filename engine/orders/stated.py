"""An order with a verb: its target, and whether the words around it leave it plain."""

import re
from dataclasses import dataclass, replace

from ..names import Fit, NameBook
from ..readings import Status, Verdict, verdict_on
from ..roster import Roster
from ..text import first_sentence
from .filler import is_filler

_SEPARATOR = re.compile(r"[\s:=>@\-–—]*(?:(?:on|at|of|target|is)\b[\s:]+)*", re.I)
_NO_BEFORE = re.compile(r"\b(?:no|cancel(?: my| the| our)?)\s*$", re.I)
_NOBODY = re.compile(r"(?:no[ -]?one|nobody|none)\b", re.I)
_SELF = re.compile(r"(?:myself|me|self)\b", re.I)
_HEDGE = re.compile(
    r"\?|\b(?:if|unless|or|else|otherwise|maybe|perhaps|not|never|tomorrow|then)\b|n['’]t\b", re.I
)
_SECOND_THOUGHTS = re.compile(
    r"\b(?:if|unless|else|otherwise|actually|instead|wait|backup|scratch|cancel)\b", re.I
)
_CORRECTION = re.compile(r"\b(?:no|or|sorry|meant?|edit|oops|rather|make (?:it|that)|change)\b|->", re.I)
_REASON = re.compile(r"[,;:(\-–—]|\b(?:because|since|as)\b", re.I)
_PASS = Verdict(Status.COUNTED, "a pass")


@dataclass(frozen=True)
class Statement:
    lead: str  # the sentence up to the verb
    following: str
    bold: bool


def read_statement(statement: Statement, seat: str, roster: Roster, book: NameBook) -> Verdict | None:
    """None if the verb is only being used in its everyday sense."""
    lead, argument = statement.lead, _SEPARATOR.sub("", statement.following, count=1)
    line, newline, later_lines = argument.partition("\n")
    match = book.match(line)
    named = match.fit is not Fit.UNSURE
    if _NO_BEFORE.search(lead) and not named:
        lead, verdict, rest = _NO_BEFORE.sub("", lead), _PASS, argument
    elif nobody := _NOBODY.match(argument):
        either = verdict_on(match, roster).doubted("a player's name, or a pass", likely=True)
        verdict, rest = either if named else _PASS, argument[nobody.end() :]
    elif not named and (myself := _SELF.match(argument)):
        verdict, rest = Verdict(Status.COUNTED, "the sender", seat), argument[myself.end() :]
    elif match.names or is_filler(lead):
        verdict, rest = verdict_on(match, roster), match.rest + newline + later_lines
    else:
        return None
    verdict = _given_other_names(verdict, rest, statement.bold, roster, book)
    if _HEDGE.search(lead) or not is_filler(re.split(r"[,:;]", lead)[-1]):
        return verdict.doubted("the order is part of a longer sentence", likely=False)
    return _given_the_rest(verdict, rest) if verdict.status is Status.COUNTED else verdict


def _given_other_names(verdict: Verdict, rest: str, bold: bool, roster: Roster, book: NameBook) -> Verdict:
    others = [name for name in roster.alive_among(book.mentions(rest)) if name != verdict.target]
    tail = first_sentence(rest)
    verdict = verdict.offering(others)
    if backups := _backups(tail, roster, book):
        first, *later = filter(None, (verdict.target, *backups))  # the first name may be dead
        likely = verdict.status is not Status.QUESTION or verdict.likely
        reason = "the later names look like backups"
        return Verdict(Status.QUESTION, reason, first, likely, verdict.candidates, tuple(later))
    if others and verdict.status is Status.IGNORED:
        return replace(verdict, status=Status.QUESTION, target=others[0])
    # Bold sets an order apart from the talk after it, unless that talk takes it back.
    set_apart = bold and not _CORRECTION.search(rest) and is_filler(_REASON.split(tail)[0])
    if verdict.target and others and not set_apart:
        return verdict.doubted("the message names more than one player", likely=not _HEDGE.search(rest))
    return verdict


def _backups(tail: str, roster: Roster, book: NameBook) -> tuple[str, ...]:
    """The names in ", Wren, Vole", if that is all there is."""
    first, *parts = tail.split(",")
    matches = [book.match(part) for part in parts]
    if first.strip() or not all(each.fit is Fit.EXACT and not each.rest.strip() for each in matches):
        return ()
    return roster.alive_among(each.names[0] for each in matches)


def _given_the_rest(verdict: Verdict, rest: str) -> Verdict:
    tail = first_sentence(rest)
    if _HEDGE.search(tail) or _SECOND_THOUGHTS.search(rest):
        return verdict.doubted("the order has a condition or a doubt", likely=False)
    if not is_filler(_REASON.split(tail)[0]):
        return verdict.doubted("the order is part of a longer sentence", likely=False)
    return verdict
