"""Readings, questions and decisions as lines for the GM's terminal."""

from collections.abc import Iterator, Sequence
from datetime import date
from textwrap import shorten

from ..engine import decisions
from ..engine.questions import Question, Stake
from ..engine.readings import ABSENCE, VOTE, Reading, Status
from ..engine.roster import Roster
from ..service.clock import iso

_LONGEST_EXCERPT = 400
_STAKES = {
    Stake.LYNCH: "can change the lynch",
    Stake.NIGHT: "can change the night",
    Stake.MISS: "can change a missed vote",
    Stake.NOTHING: "cannot change this deadline",
}


def deed(action: str, target: str | None, days: Sequence[date], roster: Roster) -> str:
    if action == ABSENCE:
        return "away " + ", ".join(f"{day:%a} {day.day} {day:%b}" for day in days)
    if target is None:
        return "no vote" if action == VOTE else f"no {action}"
    return f"{action} {roster.holder(target)}"


def _origin(reading: Reading) -> str:
    source = reading.source
    where = f"#{source.number}" if source.number is not None else iso(source.time)
    return f"{reading.key or '-':8} {source.author}, {where}"


def reading_line(reading: Reading, roster: Roster) -> str:
    verdict = reading.verdict
    named = verdict.target or verdict.days or reading.counts
    what = deed(reading.action, verdict.target, verdict.days, roster) if named else reading.action
    return f"{_origin(reading)}: {what} ({verdict.reason})"


def not_counted(readings: Sequence[Reading], roster: Roster) -> list[str]:
    lines = [reading_line(each, roster) for each in readings if each.verdict.status is Status.IGNORED]
    return ["", "Not counted:", *lines] if lines else []


def questions_summary(questions: Sequence[Question]) -> str:
    weighty = sum(question.matters for question in questions)
    if not questions:
        return "No open questions."
    noun = "question" if len(questions) == 1 else "questions"
    return f"{len(questions)} open {noun}; {weighty or 'none'} can change the result."


def question_lines(question: Question, roster: Roster) -> Iterator[str]:
    reading, indent = question.reading, " " * 9
    verdict, texts = reading.verdict, reading.source.texts
    yield f"{_origin(reading)}: {reading.flag or verdict.reason} [{_STAKES[question.stake]}]"
    for number, text in enumerate(texts, 1):
        label = f"version {number}: " if len(texts) > 1 else ""
        yield f"{indent}{label}> {_around_the_point(text)}"
    if reading.source.url:
        yield indent + reading.source.url
    suggestion = f"count ({deed(reading.action, verdict.target, verdict.days, roster)})"
    named = dict.fromkeys((verdict.target, *verdict.candidates))
    others = [
        roster.holder(name) for name in named if name and (name != verdict.target or not verdict.is_suggested)
    ]
    alternatives = f"; or count {' / '.join(others)}" if others else ""
    yield f"{indent}Suggested: {suggestion if verdict.is_suggested else 'ignore'}{alternatives}"


def _around_the_point(text: str) -> str:
    """A long post is cut to the part around its last bold words, which is where a vote will be."""
    if len(text) <= _LONGEST_EXCERPT:
        return text
    start = max(0, text.rfind("**") - _LONGEST_EXCERPT * 3 // 4)
    return "…" * bool(start) + shorten(text[start:], _LONGEST_EXCERPT, placeholder="…")


def decision_line(decision: decisions.Decision, roster: Roster) -> str:
    match decision:
        case decisions.Ruling(key, _, counts, target, days):
            how = (
                deed(ABSENCE, None, days, roster)
                if days
                else roster.holder(target)
                if target
                else "withdrawn"
            )
            return f"{key} counts: {how}" if counts else f"{key} is ignored"
        case decisions.Entry(seat, action, _, target, days):
            return f"{roster.holder(seat)}: {deed(action, target, days, roster)}"
        case decisions.Substitution(seat, newcomer, since):
            return f"{newcomer} takes {seat}'s seat from {iso(since)}"
        case decisions.NewDeadline(phase, at):
            return f"phase {phase} ends at {iso(at)}"
        case decisions.NewRole(seat, role, pack):
            return f"{roster.holder(seat)} is now: {role}" + (f" ({pack})" if pack else "")
        case decisions.NewSetting(name, value):
            return f"{name} is now {value}"
        case decisions.Modkill(seat, _):
            return f"{roster.holder(seat)} is modkilled"
        case decisions.Publication(at):
            return f"the update is published, as of {iso(at)}"
