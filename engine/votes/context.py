"""What a command's look, and the words before it, say about whether it is meant."""

import re

from ..readings import Status, Verdict
from ..text import last_sentence
from .commands import Command

_CLAUSE_BREAK = re.compile(r"[.!?:;,()]|\s[-–—]")
_PLAIN_WORD = r"i|am|m|and|but|so|then|now|ok|okay|fine|anyway|also|therefore|hereby|my|final"
_PLAIN_LEAD = re.compile(rf"(?:\W|\b(?:{_PLAIN_WORD})\b)*", re.I)
_ENDS_PLAINLY = re.compile(rf"(?:^|\b(?:{_PLAIN_WORD}))\W*$", re.I)
_FIRST_PERSON = re.compile(r"\b(?:i|my|me)\b", re.I)
_CHANGE = re.compile(r"\b(?:retract|remov|withdraw|cancel|chang|switch|mov)", re.I)
_NEGATION = re.compile(r"\b(?:not|never|why|who|stop|refuse|dont|wont|cant)\b|n['’]t\b", re.I)
_CONDITION = re.compile(r"\b(?:if|unless|would|might|could|tempted|maybe)\b|['’]d\b", re.I)
_CONDITION_NEXT = re.compile(r"[\s,(]*(?:only |but only )?(?:if|unless|when|tomorrow|later)\b", re.I)
_REASON = re.compile(r"\s*(?:for|because|since|as|again|now|today|instead|please|pls)\b", re.I)
_OPEN_TAG = re.compile(r"\[(s|strike|spoiler|quote)\b[^\]]*\]\s*$", re.I)
_WORDS_OF_A_SHORT_NAME = 2


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def starts_a_condition(text: str) -> bool:
    return bool(_CONDITION_NEXT.match(text))


def starts_a_reason(text: str) -> bool:
    return bool(_REASON.match(text))


def runs_on(text: str) -> bool:
    """Whether words follow with no punctuation, and are not a reason."""
    return has_words(_CLAUSE_BREAK.split(text)[0]) and not starts_a_reason(text)


def may_be_a_command(command: Command) -> bool:
    """Outside bold, the word is only worth a look where it starts a clause."""
    return command.look.bold or bool(_PLAIN_LEAD.fullmatch(_last_clause(command.before + command.lead)))


def judge(verdict: Verdict, command: Command) -> Verdict | None:
    """The verdict on the target, given the rest. None if this was nothing like a vote after all."""
    if not command.look.bold:
        if not _looks_meant(verdict, command):
            return None
        verdict = verdict.doubted(
            "not all in bold", likely=not has_words(command.argument) and not command.unvote
        )
    elif command.misspelt:
        if not (verdict.target or command.unvote):
            return None
        verdict = verdict.doubted(f'"{command.keyword.strip()}" is not the word "vote"', likely=True)
    else:
        verdict = _given_the_lead(verdict, command)
    return _given_the_look(verdict, command)


def _last_clause(text: str) -> str:
    return _CLAUSE_BREAK.split(text)[-1]


def _looks_meant(verdict: Verdict, command: Command) -> bool:
    if verdict.status is Status.COUNTED or ":" in command.argument[:2]:
        return True
    is_short = len(_CLAUSE_BREAK.split(command.argument)[0].split()) <= _WORDS_OF_A_SHORT_NAME
    return bool(verdict.target) and is_short


def _given_the_lead(verdict: Verdict, command: Command) -> Verdict:
    lead = _last_clause(command.lead)
    denied = _NEGATION.search(lead)
    # In "unvote Marrow vote Wren", the words before "vote" belong to the unvote.
    if not (_PLAIN_LEAD.fullmatch(lead) or (command.after_unvote and not denied)):
        has_a_point = verdict.target or verdict.status is Status.COUNTED or _CHANGE.search(lead)
        if denied or "?" in command.argument or not has_a_point:
            return verdict.ignored("talk about votes")
        return verdict.doubted("the vote is part of a sentence", likely=bool(_FIRST_PERSON.search(lead)))
    # A capital, a colon or a second keyword marks a command, wherever it stands.
    is_marked = not command.keyword.islower() or ":" in command.argument[:2] or command.followed
    clause = _last_clause(command.before + command.lead)
    if is_marked or command.after_unvote or _ENDS_PLAINLY.search(clause):
        return verdict
    return verdict.doubted("the vote is part of a sentence", likely=bool(_FIRST_PERSON.search(clause)))


def _given_the_look(verdict: Verdict, command: Command) -> Verdict:
    if command.look.struck:
        return verdict.ignored("struck out")
    if command.look.code:
        return verdict.ignored("in a code block")
    if command.look.hidden:
        return verdict.doubted("hidden in a spoiler, or too small or faint to see", likely=False)
    if tag := _OPEN_TAG.search(command.before + command.lead):
        return verdict.doubted(f"inside [{tag[1].lower()}], which the forum did not draw", likely=False)
    sentence = last_sentence(command.before + command.lead)
    if _CONDITION.search(sentence) or starts_a_condition(command.after):
        return verdict.doubted("the vote may have a condition", likely=False)
    if _NEGATION.search(" ".join(_last_clause(sentence).split()[-3:])):
        return verdict.doubted("the words before it may deny it", likely=False)
    return verdict
