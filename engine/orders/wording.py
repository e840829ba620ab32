"""The orders in one message: its text, its subject, and who else can read it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..posts import Post
from ..readings import MOST_IN_A_POST, TOO_MANY, Status, Verdict
from ..roster import Roster
from ..ruleset import Ability
from ..text import Prose, Span, first_sentence, last_sentence
from .implied import read_remark
from .stated import Statement, read_statement

_REPLY = re.compile(r"\s*(?:re|aw|fwd?)\s*:", re.I)
_CONTEXT = 300  # characters on each side of a verb


@dataclass(frozen=True)
class Call:
    """One thing in a message that looked like an order."""

    ability: Ability
    verdict: Verdict


class Interpreter:
    def __init__(self, roster: Roster, abilities: Sequence[Ability]) -> None:
        self._roster = roster
        self._book = roster.book()
        self._abilities = {ability.name: ability for ability in abilities}
        groups = (f"(?P<{each.name}>{'|'.join(map(_forms, each.verbs))})" for each in abilities)
        self._verb = re.compile(rf"\b(?:{'|'.join(groups)})\b(?! you\b)", re.I)
        self._gm = re.compile(
            rf"^\W{{0,9}}(?:{'|'.join(map(re.escape, ('gm', *roster.gms)))})\b", re.I | re.M
        )

    def calls(self, message: Post, seat: str, held: Sequence[Ability]) -> list[Call]:
        """`held` is the sender's abilities, which narrow the reading."""
        prose = Prose.of(message.body)
        if len(self._verb.findall(prose.text)) > MOST_IN_A_POST:
            return [Call(ability, TOO_MANY) for ability in held]
        in_company = bool({self._roster.seat_of(name) for name in message.readers} - {None, seat})
        calls = list(self._stated(prose, seat, in_company))
        # A reply inherits its subject, so only a fresh one can be an order.
        subject = Prose.of(() if _REPLY.match(message.subject) else (Span(message.subject),))
        titled = [call for call in self._stated(subject, seat, in_company) if call.verdict.target]
        if held and not any(call.ability in held for call in calls):
            among_players = in_company and not self._gm.search(prose.text)
            verdict = read_remark(prose, self._roster, self._book, among_players=among_players)
            if verdict and len(held) > 1 and verdict.target:
                verdict = verdict.doubted("it does not say which ability", likely=False)
            if verdict and (verdict.target or verdict.is_suggested or not titled):
                calls += [Call(ability, verdict) for ability in held]
        return _with_subject(calls, titled)

    def _stated(self, prose: Prose, seat: str, in_company: bool) -> Iterator[Call]:
        text = prose.meant()
        for verb in self._verb.finditer(text):
            lead = last_sentence(text[max(0, verb.start() - _CONTEXT) : verb.start()])
            following = text[verb.end() : verb.end() + _CONTEXT]
            statement = Statement(self._gm.sub("", lead), following, prose.is_bold(verb.start()))
            verdict = read_statement(statement, seat, self._roster, self._book)
            if verdict is None:
                continue
            if in_company and not (statement.bold or self._gm.match(lead)):
                if "?" in first_sentence(following) or not (verdict.target or verdict.is_suggested):
                    verdict = verdict.ignored("talk between players")
                verdict = verdict.doubted("in a group conversation, and not in bold", likely=True)
            yield Call(self._abilities[verb.lastgroup or ""], verdict)


def _forms(verb: str) -> str:
    """A pattern for a verb and its -ing form."""
    return rf"{verb}(?:{verb[-1]}?ing)?|{verb.removesuffix('e')}ing"


def _with_subject(calls: list[Call], titled: list[Call]) -> list[Call]:
    """An order in the subject counts where the text has none, and is a question where the two differ."""
    calls = list(calls)
    for title in titled:
        same = [index for index, call in enumerate(calls) if call.ability == title.ability]
        if not same:
            calls.append(title)
        elif (written := calls[same[-1]].verdict.target) != title.verdict.target:
            targets = [each for each in (written, title.verdict.target) if each]
            verdict = Verdict(Status.QUESTION, "the subject and the text differ", targets[0])
            calls[same[-1]] = Call(title.ability, verdict.offering(targets))
    return calls
