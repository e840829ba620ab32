"""Telling an order from talk, within one message. The sender's abilities narrow the reading."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..absences import without_absences
from ..names import Fit, Match
from ..posts import Post
from ..readings import Status, Verdict, verdict_on
from ..roster import Roster
from ..ruleset import Ability
from ..text import Prose, Span

# Words that can stand around an order without changing it.
_FILLER = (
    r"i|we|ll|d|m|re|s|am|are|will|shall|would|like|want|wish|going|gonna|go|goes|with|to|let|lets|us|please|pls|plz"
    r"|ok|okay|yes|yeah|so|and|then|now|actually|instead|change|switch|make|it|that|is|my|our|the|order|target|final"
    r"|for|this|next|tonight|today|night|n?\d+|hi|hello|hey|gm|thanks|thank|you|thx|cheers|sorry|got|noted|confirm(?:ed)?"
)
_ONLY_FILLER = re.compile(rf"(?:[^\w?]|\b(?:{_FILLER})\b)*", re.I)
# Filler that makes a lone name an acknowledgement of a result, as likely as an order.
_ACKNOWLEDGEMENT = re.compile(r"\b(?:got|noted|confirm(?:ed)?|so|is)\b", re.I)
_WITHDRAWAL = re.compile(r"\b(?:pass|cancel|withdraw|no (?:order|action))\b", re.I)
_NO_BEFORE = re.compile(r"\b(?:no|cancel(?: my| the| our)?)\s*$", re.I)
_NOBODY = re.compile(r"(?:no[ -]?one|nobody|none)\b", re.I)
_HEDGE = re.compile(
    r"\?|\b(?:if|unless|or|else|otherwise|maybe|perhaps|not|never|tomorrow|then)\b|n['’]t\b", re.I
)
_SECOND_THOUGHTS = re.compile(
    r"\b(?:if|unless|else|otherwise|actually|instead|wait|backup|scratch|cancel)\b", re.I
)
_CORRECTION = re.compile(r"\b(?:no|or|sorry|meant?|edit|oops|rather|make (?:it|that)|change)\b|->", re.I)
_REASON = re.compile(r"\s*(?:[,;:(\-–—]|(?:because|since|as)\b)", re.I)
_SEPARATOR = re.compile(r"[\s:=>@\-–—]*(?:(?:on|at|of|target|is)\b[\s:]+)*", re.I)
_SELF = re.compile(r"(?:myself|me|self)\b", re.I)
_SENTENCE_BREAK = re.compile(r"[.!\n]|(?<=\?)")
_REPLY = re.compile(r"\s*(?:re|aw|fwd?)\s*:", re.I)
_CONTEXT = 300
_SHORT_REMARK = 8  # words


@dataclass(frozen=True)
class Call:
    """One thing in a message that looked like an order."""

    ability: Ability
    verdict: Verdict


class Interpreter:
    def __init__(self, roster: Roster, abilities: Sequence[Ability]) -> None:
        self._roster = roster
        self._book = roster.book()
        self._abilities = abilities
        # Each ability is one group of the pattern, in this order.
        groups = ("({})".format("|".join(map(_forms, ability.verbs))) for ability in abilities)
        self._verb = re.compile(rf"\b(?:{'|'.join(groups)})\b(?! you\b)", re.I)
        self._gm = re.compile(rf"^\W*(?:{'|'.join(map(re.escape, ('gm', *roster.gms)))})\b", re.I | re.M)

    def calls(self, message: Post, seat: str, held: Sequence[Ability]) -> list[Call]:
        prose = Prose.of(message.body)
        in_company = len({self._roster.seat_of(name) for name in message.readers} - {None, seat}) > 0
        calls = list(self._with_verbs(prose, seat, in_company))
        # A reply inherits its subject, so only a fresh one can be an order.
        subject = "" if _REPLY.match(message.subject) else message.subject
        titled = list(self._with_verbs(Prose.of((Span(subject),)), seat, in_company))
        titled = [call for call in titled if call.verdict.target]
        if not any(call.ability in held for call in calls):
            loose = list(self._without_verb(prose, held, in_company))
            if not titled or any(call.verdict.candidates or call.verdict.is_suggested for call in loose):
                calls += loose
        return _with_subject(calls, titled)

    def _with_verbs(self, prose: Prose, seat: str, in_company: bool) -> Iterator[Call]:
        text = prose.meant()
        for verb in self._verb.finditer(text):
            ability = self._abilities[(verb.lastindex or 1) - 1]
            lead = _SENTENCE_BREAK.split(text[max(0, verb.start() - _CONTEXT) : verb.start()])[-1]
            addressed = bool(self._gm.match(lead))
            lead = self._gm.sub("", lead)
            argument = _SEPARATOR.sub("", text[verb.end() : verb.end() + _CONTEXT], count=1)
            bold = prose.is_bold(verb.start())
            verdict = self._order(lead, argument, seat, bold)
            if verdict is None:
                continue
            if in_company and not (addressed or bold):
                asked = "?" in _SENTENCE_BREAK.split(argument)[0]
                if asked or not (verdict.target or verdict.is_suggested):
                    verdict = verdict.ignored("talk between players")
                verdict = verdict.doubted("in a group conversation, and not in bold", likely=True)
            yield Call(ability, verdict)

    def _order(self, lead: str, argument: str, seat: str, bold: bool) -> Verdict | None:
        match = self._book.match(argument.partition("\n")[0])
        named = match.fit is not Fit.UNSURE
        if _NO_BEFORE.search(lead) and not named:
            lead, verdict, rest = _NO_BEFORE.sub("", lead), Verdict(Status.COUNTED, "a pass"), argument
        elif nobody := _NOBODY.match(argument):
            verdict, rest = Verdict(Status.COUNTED, "a pass"), argument[nobody.end() :]
            if named:
                verdict = verdict_on(match, self._roster).doubted("a player's name, or a pass", likely=True)
        elif not named and (myself := _SELF.match(argument)):
            verdict, rest = Verdict(Status.COUNTED, "the sender", seat), argument[myself.end() :]
        else:
            verdict, rest = (
                verdict_on(match, self._roster),
                match.rest + "".join(argument.partition("\n")[1:]),
            )
            if not match.names and not _ONLY_FILLER.fullmatch(lead):
                return None
        return self._in_context(verdict, lead, rest, bold)

    def _in_context(self, verdict: Verdict, lead: str, rest: str, bold: bool) -> Verdict:
        tail = _SENTENCE_BREAK.split(rest)[0]
        others = [name for name in self._living_in(rest) if name != verdict.target]
        verdict, backups = verdict.offering(others), self._backups(tail)
        if verdict.status is Status.IGNORED and others:
            verdict = replace(verdict, status=Status.QUESTION, target=others[0], likely=bool(backups))
            backups = backups[1:]
        if _HEDGE.search(lead) or not _ONLY_FILLER.fullmatch(re.split(r"[,:;]", lead)[-1]):
            return verdict.doubted("the order is part of a longer sentence", likely=False)
        if self._backups(tail):
            return replace(verdict, backups=backups).doubted("the later names look like backups", likely=True)
        # Bold sets an order apart from the talk around it, unless that talk takes it back.
        if (
            verdict.target
            and others
            and (not bold or _CORRECTION.search(rest) or not _REASON.match(tail + ","))
        ):
            return verdict.doubted("the message names more than one player", likely=not _HEDGE.search(rest))
        if _HEDGE.search(tail) or _SECOND_THOUGHTS.search(rest):
            return verdict.doubted("the order has a condition or a doubt", likely=False)
        reason = _REASON.search(tail)
        if not _ONLY_FILLER.fullmatch(tail[: reason.start()] if reason else tail):
            return verdict.doubted("the order is part of a longer sentence", likely=False)
        return verdict

    def _living_in(self, text: str) -> tuple[str, ...]:
        return tuple(name for name in self._book.mentions(text) if name in self._roster.living)

    def _backups(self, tail: str) -> tuple[str, ...]:
        """The names in ", Wren, Vole", if that is all there is."""
        first, *parts = tail.split(",")
        matches: list[Match] = [self._book.match(part) for part in parts]
        if first.strip() or not all(each.fit is Fit.EXACT and not each.rest.strip() for each in matches):
            return ()
        return tuple(each.names[0] for each in matches if each.names[0] in self._roster.living)

    def _without_verb(self, prose: Prose, held: Sequence[Ability], in_company: bool) -> Iterator[Call]:
        verdict = self._remark(prose, in_company) if held else None
        if verdict and len(held) > 1 and verdict.target:
            verdict = verdict.doubted("it does not say which ability", likely=False)
        if verdict:
            yield from (Call(ability, verdict) for ability in held)

    def _remark(self, prose: Prose, in_company: bool) -> Verdict | None:
        """A message with no verb, from someone who has an order to give."""
        whole = prose.meant().strip()
        names = self._living_in(whole)
        text = whole if names else without_absences(whole)
        short = len(text.split()) <= _SHORT_REMARK
        verdict = self._lone_name(text) if short and not _ACKNOWLEDGEMENT.search(text) else None
        if _WITHDRAWAL.search(text) and _ONLY_FILLER.fullmatch(_WITHDRAWAL.sub("", text)):
            verdict = Verdict(Status.COUNTED, "a pass")
        if in_company and verdict:
            return verdict.doubted("in a group conversation, and with no verb", likely=True)
        if in_company and not self._gm.search(text):
            bold = (prose.text[run.start : run.end] for run in prose.runs if run.look.bold)
            passing = names if short and len(names) == 1 and "?" not in text else ()
            if not (names := self._living_in("\n".join(bold)) or passing):
                return None
        if verdict or _ONLY_FILLER.fullmatch(text):
            return verdict
        return Verdict(
            Status.QUESTION, "no clear order in the message", next(iter(names), None), candidates=names
        )

    def _lone_name(self, text: str) -> Verdict | None:
        """One name, with nothing but filler around it."""
        for word in re.finditer(r"\S+", text):
            if not _ONLY_FILLER.fullmatch(text[: word.start()]):
                break
            match = self._book.match(text[word.start() :])
            if match.fit is not Fit.UNSURE and _ONLY_FILLER.fullmatch(match.rest):
                verdict = verdict_on(match, self._roster)
                if _ONLY_FILLER.fullmatch(text):  # a player may be called Will
                    return verdict.doubted("a player's name, or an ordinary word", likely=True)
                return None if self._roster.is_gm(match.names[0]) else verdict
        return None


def _forms(verb: str) -> str:
    """A pattern for a verb and its -ing form."""
    return rf"{verb}(?:{verb[-1]}?ing)?|{verb.removesuffix('e')}ing"


def _with_subject(calls: list[Call], titled: list[Call]) -> list[Call]:
    """An order in the subject counts where the body has none, and is a question where the two differ."""
    for title in titled:
        same = [index for index, call in enumerate(calls) if call.ability == title.ability]
        if not same:
            calls = [*calls, title]
        elif (last := calls[same[-1]]).verdict.target != title.verdict.target:
            targets = tuple(filter(None, (last.verdict.target, title.verdict.target)))
            verdict = Verdict(
                Status.QUESTION, "the subject and the text differ", targets[0], candidates=targets
            )
            calls = [*calls[: same[-1]], Call(last.ability, verdict), *calls[same[-1] + 1 :]]
    return calls
