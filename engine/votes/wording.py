"""Telling a vote from talk about votes, within one post."""

import re
from dataclasses import dataclass, replace

from ..names import Fit, NameBook
from ..readings import MOST_IN_A_POST, TOO_MANY, Status, Verdict, verdict_on
from ..roster import Roster
from ..settings import NO_LYNCH, Settings
from ..text import Prose, RichText, first_sentence
from . import context
from .commands import Command, find_commands
from .context import has_words

_SEPARATOR = re.compile(r"[\s:;,.=>@\-–—]*")
_PREPOSITION = re.compile(r"(?:for|to|on)\s+@?", re.I)
_OR_ANOTHER = re.compile(r"\s*(?:,?\s*(?:and|or)\b|[&/+])(.*)", re.I)
_TALLY = re.compile(r"(?:count|tally|total|record|history|analysis|standing)s?\b", re.I)
_SELF = re.compile(r"(?:myself|me|self)\W*$|myself\b", re.I)
_ABSTENTION = re.compile(r"(?:no[ -]?(?:lynch|one|body|vote|elim\w*)|none|abstain)\b", re.I)


@dataclass(frozen=True)
class Call:
    """One thing in a post that looked like a vote."""

    verdict: Verdict
    withdraws: str | None = None  # an unvote that names this seat, and stands alone


class Interpreter:
    def __init__(self, roster: Roster, book: NameBook, settings: Settings) -> None:
        self._roster = roster
        self._book = book
        self._settings = settings

    def calls(self, body: RichText, voter: str | None) -> list[Call]:
        prose = Prose.of(body)
        commands = list(filter(context.may_be_a_command, find_commands(prose)))
        if len(commands) > MOST_IN_A_POST:
            return [Call(TOO_MANY)]
        calls = []
        for command in commands:
            call = self._unvote(command) if command.unvote else self._vote(command, voter)
            if call and (verdict := context.judge(call.verdict, command)):
                calls.append(replace(call, verdict=verdict))
        return _reconcile(calls) or self._bare_name(prose)

    def _unvote(self, command: Command) -> Call:
        text = self._target_text(command.argument)
        match = self._book.match(text)
        named = match.names[0] if match.fit is not Fit.UNSURE else None
        verdict = Verdict(Status.COUNTED, "unvote")
        if context.starts_a_condition(match.rest if named else text):
            verdict = verdict.doubted("the unvote has a condition", likely=False)
        return Call(verdict, named if named in self._roster.living else None)

    def _vote(self, command: Command, voter: str | None) -> Call | None:
        text = self._target_text(command.argument)
        if has_words(text) or (text and self._book.match(text).fit is Fit.EXACT):
            return Call(self._target(text, command, voter))
        if command.followed:
            return None  # "vote: unvote", or the word twice
        verdict = self._target(self._target_text(command.after).partition("\n")[0], command, voter)
        if verdict.target:
            return Call(verdict.doubted("only part of the vote is in bold", likely=True))
        if has_words(command.before) and ":" not in command.argument:
            return None  # the word is bold for emphasis
        return Call(Verdict(Status.QUESTION, "the vote names nobody"))

    def _target_text(self, argument: str) -> str:
        text = _SEPARATOR.sub("", argument, count=1)
        preposition = _PREPOSITION.match(text)
        if preposition and self._book.match(text).fit is not Fit.EXACT:
            return text[preposition.end() :]
        return text

    def _target(self, text: str, command: Command, voter: str | None) -> Verdict:
        match = self._book.match(text)
        exact, verdict = match.fit is Fit.EXACT, verdict_on(match, self._roster)
        if abstention := _ABSTENTION.match(text):
            if not exact:
                return self._abstention()
            if len(text) - len(match.rest) <= abstention.end():
                return verdict.doubted("a player's name, or an abstention", likely=True)
        if not exact and _TALLY.match(text):
            return Verdict(Status.IGNORED, "a player's own count")
        if not exact and voter and _SELF.match(text):
            return Verdict(Status.COUNTED, "a self-vote", voter)
        return self._given_the_rest(verdict, match.rest, command) if verdict.target else verdict

    def _abstention(self) -> Verdict:
        if self._settings.no_lynch:
            return Verdict(Status.COUNTED, "a vote for no lynch", NO_LYNCH)
        return Verdict(Status.QUESTION, "this game has no No Lynch; counting it clears the vote", likely=True)

    def _given_the_rest(self, verdict: Verdict, rest: str, command: Command) -> Verdict:
        """Another name, or words that a reason does not explain, make a question."""
        onward = rest + first_sentence(command.after)
        alternative = _OR_ANOTHER.match(onward)
        torn = alternative and self._book.match(alternative[1]).fit is not Fit.UNSURE
        conditional = context.starts_a_condition(onward)
        named = self._book.mentions(onward if torn or conditional else rest)
        others = [name for name in self._roster.alive_among(named) if name != verdict.target]
        verdict = verdict.offering(others)
        if conditional:
            return verdict.doubted("the vote has a condition", likely=False)
        if others:
            return verdict.doubted("the vote names more than one player", likely=not torn)
        if onward.lstrip().startswith("?"):
            return verdict.doubted("the vote ends in a question mark", likely=True)
        if command.keyword.lower().endswith("ing"):  # "Voting Marrow is a mistake", or a tally's heading
            if has_words(onward) and not context.starts_a_reason(onward.lstrip(" ,;-–—")):
                return verdict.doubted("it may be talk about votes", likely=False)
        elif verdict.status is Status.COUNTED and context.runs_on(rest):
            return verdict.doubted("other words follow the name", likely=True)
        return verdict

    def _bare_name(self, prose: Prose) -> list[Call]:
        if len(prose.runs) != 1 or not prose.runs[0].look.bold or prose.runs[0].look.struck:
            return []
        match = self._book.match(prose.text)
        verdict = verdict_on(match, self._roster)
        if verdict.status is not Status.COUNTED or has_words(match.rest):
            return []
        return [Call(verdict.doubted("a bold name without the word vote", likely=True))]


def _reconcile(calls: list[Call]) -> list[Call]:
    """Beside a vote, a named unvote only tells the GM where the voter was."""
    if not any(call.verdict.target and call.verdict.status is not Status.IGNORED for call in calls):
        return calls
    reconciled: list[Call] = []
    voted: str | None = None
    for call in calls:
        if not (voted and call.withdraws and call.withdraws != voted):
            reconciled.append(Call(call.verdict))
        if call.verdict.is_suggested and call.verdict.target:
            voted = call.verdict.target
    return reconciled
