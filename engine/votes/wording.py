"""Telling a vote from talk about votes, within one post."""

import re
from dataclasses import dataclass, replace

from ..names import Fit, Match, NameBook
from ..readings import Status, Verdict, verdict_on
from ..roster import Roster
from ..settings import NO_LYNCH, Settings
from ..text import Prose, RichText
from .commands import Command, find_commands

_SEPARATOR = re.compile(r"[\s:;,.=>@\-–—]*(?:for\s+)?", re.I)
_CLAUSE_BREAK = re.compile(r"[.!?:;,()]|\s[-–—]")
_SENTENCE_BREAK = re.compile(r"[.!?\n]")
_PLAIN_LEAD = re.compile(
    r"(?:\W|\b(?:i|am|m|and|so|then|now|ok|okay|fine|anyway|also|hereby|my|final)\b)*", re.I
)
_NEGATION = re.compile(r"\b(?:not|never|why|who|dont|wont|cant)\b|n['’]t\b", re.I)
_CONDITION = re.compile(r"\b(?:if|unless|would|might|could|tempted|maybe)\b|['’]d\b", re.I)
_CONDITION_NEXT = re.compile(r"[\s,(]*(?:only |but only )?(?:if|unless|when|tomorrow|later)\b", re.I)
_SECOND_NAME = re.compile(r"\s*(?:,?\s*(?:and|or)\b|[,&/+])(.*)", re.I)
_TALLY = re.compile(r"(?:count|tally|total|record|history|analysis|standing)s?\b", re.I)
_SELF = re.compile(r"(?:myself|me|self)\W*$|myself\b", re.I)
_ABSTENTION = re.compile(r"(?:no[ -]?(?:lynch|one|body|vote|elim\w*)|none|abstain)\b", re.I)
_OPEN_TAG = re.compile(r"\[(s|strike|spoiler|quote)\b[^\]]*\]\s*$", re.I)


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
        commands = list(find_commands(prose))
        calls: list[Call] = []
        for previous, command, following in zip(
            [None, *commands], commands, [*commands[1:], None], strict=False
        ):
            doubled = (
                following and not command.unvote and not command.after and not _has_words(command.argument)
            )
            if not doubled and (call := self._call(command, previous, voter)):
                calls.append(call)
        return _reconcile(calls) or self._bare_name(prose)

    def _call(self, command: Command, previous: Command | None, voter: str | None) -> Call | None:
        lead = _CLAUSE_BREAK.split(command.lead)[-1]
        # In "unvote Marrow vote Wren", the words before "vote" belong to the unvote.
        chained = previous is not None and previous.unvote and previous.argument == command.lead
        plain = bool(_PLAIN_LEAD.fullmatch(lead)) or (chained and not _NEGATION.search(lead))
        call = self._unvote(command) if command.unvote else self._vote(command, voter)
        if call is None:
            return None
        verdict = call.verdict
        names_someone = verdict.status is Status.COUNTED
        if not command.look.bold:
            starts_a_clause = plain and not _has_words(_CLAUSE_BREAK.split(command.before)[-1])
            if not (starts_a_clause and (names_someone or ":" in command.argument[:2])):
                return None
            verdict = verdict.doubted("not in bold", likely=False)
        elif not plain:
            if _NEGATION.search(lead) or "?" in command.argument or not names_someone:
                return Call(verdict.ignored("talk about votes"))
            verdict = verdict.doubted("the vote is part of a sentence", likely=False)
        elif command.misspelt:
            if not (verdict.target or command.unvote):
                return None
            verdict = verdict.doubted(f'"{command.keyword.strip()}" is not the word "vote"', likely=True)
        return replace(call, verdict=_in_context(verdict, command))

    def _unvote(self, command: Command) -> Call:
        match = self._book.match(_target_text(command.argument))
        named = match.names[0] if match.fit is not Fit.UNSURE else None
        verdict = Verdict(Status.COUNTED, "unvote")
        if _CONDITION_NEXT.match(match.rest if named else command.argument):
            verdict = verdict.doubted("the unvote has a condition", likely=False)
        return Call(verdict, named if named in self._roster.living else None)

    def _vote(self, command: Command, voter: str | None) -> Call | None:
        text = _target_text(command.argument)
        if _has_words(text) or (text and self._book.match(text).fit is Fit.EXACT):
            return Call(self._target(text, voter))
        verdict = self._target(_target_text(command.after).partition("\n")[0], voter)
        if verdict.target:
            return Call(verdict.doubted("the name stands apart from the bold word", likely=True))
        if _has_words(command.before) and ":" not in command.argument:
            return None  # the word is bold for emphasis
        return Call(Verdict(Status.QUESTION, "the vote names nobody"))

    def _target(self, text: str, voter: str | None) -> Verdict:
        match = self._book.match(text)
        exact = match.fit is Fit.EXACT
        if abstention := _ABSTENTION.match(text):
            if not exact:
                return self._abstention()
            if len(text) - len(match.rest) <= abstention.end():
                return verdict_on(match, self._roster).doubted(
                    "a player's name, or an abstention", likely=True
                )
        if not exact and _TALLY.match(text):
            return Verdict(Status.IGNORED, "a player's own count")
        if not exact and voter and _SELF.match(text):
            return Verdict(Status.COUNTED, "a self-vote", voter)
        return self._with_remainder(verdict_on(match, self._roster), match)

    def _abstention(self) -> Verdict:
        if self._settings.no_lynch:
            return Verdict(Status.COUNTED, "a vote for no lynch", NO_LYNCH)
        return Verdict(Status.QUESTION, "this game has no No Lynch; counting it clears the vote", likely=True)

    def _with_remainder(self, verdict: Verdict, match: Match) -> Verdict:
        if _CONDITION_NEXT.match(match.rest):
            return verdict.doubted("the vote has a condition", likely=False)
        if match.rest.lstrip().startswith("?"):
            return verdict.doubted("the vote ends in a question mark", likely=True)
        if verdict.target and (more := _SECOND_NAME.match(match.rest)):
            second = verdict_on(self._book.match(more[1]), self._roster)
            if second.status is Status.COUNTED and second.target and second.target != verdict.target:
                both = replace(verdict, candidates=(verdict.target, second.target))
                return both.doubted("the vote names two players", likely=False)
        return verdict

    def _bare_name(self, prose: Prose) -> list[Call]:
        if len(prose.runs) != 1 or not prose.runs[0].look.bold or prose.runs[0].look.struck:
            return []
        match = self._book.match(prose.text)
        verdict = verdict_on(match, self._roster)
        if verdict.status is not Status.COUNTED or _has_words(match.rest):
            return []
        return [Call(verdict.doubted("a bold name without the word vote", likely=True))]


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _target_text(argument: str) -> str:
    return _SEPARATOR.sub("", argument, count=1)


def _in_context(verdict: Verdict, command: Command) -> Verdict:
    """The verdict, given how the command is shown and the words around it."""
    if command.look.struck:
        return verdict.ignored("struck out")
    if command.look.code:
        return verdict.ignored("in a code block")
    if command.look.hidden:
        return verdict.doubted("hidden in a spoiler, or too small or faint to see", likely=False)
    if tag := _OPEN_TAG.search(command.before + command.lead):
        return verdict.doubted(f"inside [{tag[1].lower()}], which the forum did not draw", likely=False)
    sentence = _SENTENCE_BREAK.split(command.before + command.lead)[-1]
    if _CONDITION.search(sentence) or _CONDITION_NEXT.match(command.after):
        return verdict.doubted("the vote may have a condition", likely=False)
    if _NEGATION.search(" ".join(_CLAUSE_BREAK.split(sentence)[-1].split()[-3:])):
        return verdict.doubted("the words before it may deny it", likely=False)
    return verdict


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
