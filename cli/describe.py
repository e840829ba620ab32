"""Readings, questions and decisions as lines for the GM's terminal."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from textwrap import indent, shorten

from ..engine import decisions
from ..engine.lookalikes import look_alikes
from ..engine.questions import Question, Stake
from ..engine.readings import ABSENCE, VOTE, Reading, Status
from ..engine.roster import Roster, Seat
from ..service.clock import iso
from ..service.gamefile import GameFile
from ..service.messages import WordedTask

_LONGEST_EXCERPT = 400
_STAKES = {
    Stake.LYNCH: "can change the lynch",
    Stake.NIGHT: "can change the night",
    Stake.MISS: "can change a missed vote",
    Stake.NOTHING: "cannot change this deadline",
}


Restate = Callable[[Reading], str]  # an order in full
_Change = (
    decisions.Substitution
    | decisions.NewDeadline
    | decisions.NewRole
    | decisions.NewSetting
    | decisions.Modkill
    | decisions.Publication
)


def deed(reading: Reading, roster: Roster, restate: Restate | None) -> str:
    verdict = reading.verdict
    if reading.action == ABSENCE:
        return "away " + _dates(verdict.days)
    if reading.action != VOTE and restate:
        return restate(reading)
    return f"vote {roster.holder(verdict.target)}" if verdict.target else "no vote"


def _origin(reading: Reading) -> str:
    source = reading.source
    where = f"#{source.number}" if source.number is not None else iso(source.time)
    return f"{reading.key or '-':8} {source.author}, {where}"


def reading_line(reading: Reading, roster: Roster, restate: Restate | None = None) -> str:
    verdict = reading.verdict
    named = verdict.target or verdict.days or verdict.is_suggested
    what = deed(reading, roster, restate) if named else reading.action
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


def question_lines(question: Question, roster: Roster, restate: Restate | None = None) -> Iterator[str]:
    reading, margin = question.reading, " " * 9
    verdict, texts = reading.verdict, reading.source.texts
    yield f"{_origin(reading)}: {reading.flag or verdict.reason} [{_STAKES[question.stake]}]"
    for number, text in enumerate(texts, 1):
        label = f"version {number}: " if len(texts) > 1 else ""
        yield f"{margin}{label}> {_around_the_point(text)}"
    if reading.source.url:
        yield margin + reading.source.url
    if reading.notice and reading.flag == reading.notice:
        return
    suggestion = f"count ({deed(reading, roster, restate)})"
    named = dict.fromkeys((verdict.target, *verdict.candidates))
    others = [
        roster.holder(name) for name in named if name and (name != verdict.target or not verdict.is_suggested)
    ]
    others = [f'"{each}"' for each in verdict.abilities] or others
    alternatives = f"; or count {' / '.join(others)}" if others else ""
    yield f"{margin}Suggested: {suggestion if verdict.is_suggested else 'ignore'}{alternatives}"


def _around_the_point(text: str) -> str:
    """A long post is cut to the part around its last bold words, which is where a vote will be."""
    if len(text) <= _LONGEST_EXCERPT:
        return text
    start = max(0, text.rfind("**") - _LONGEST_EXCERPT * 3 // 4)
    return "…" * bool(start) + shorten(text[start:], _LONGEST_EXCERPT, placeholder="…")


def decision_line(decision: decisions.Decision, roster: Roster, restate: Restate) -> str:
    match decision:
        case decisions.Ruling():
            return _ruling_line(decision, roster, restate)
        case decisions.Entry(seat):
            return f"{roster.holder(seat)}: {deed(decisions.entered(decision), roster, restate)}"
        case decisions.Override(what, seat, values):
            return " ".join(("override:", what, *([roster.holder(seat)] if seat else []), *values))
        case decisions.TaskAnswer(key, answer):
            return f"task {key}: {roster.holder(answer)}"
        case _:
            return _change_line(decision, roster)


def _change_line(decision: _Change, roster: Roster) -> str:
    match decision:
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


def _ruling_line(ruling: decisions.Ruling, roster: Roster, restate: Restate) -> str:
    if not ruling.counts:
        return f"{ruling.key} is ignored"
    if ruling.order:
        how = restate(decisions.entered(ruling.order))
    elif ruling.days:
        how = "excused for " + _dates(ruling.days)
    else:
        how = roster.holder(ruling.target) if ruling.target else "withdrawn"
    return f"{ruling.key} counts: {how}" + (
        f'; "{ruling.lesson.phrase}" is remembered' if ruling.lesson else ""
    )


def _dates(days: Sequence[date]) -> str:
    return ", ".join(f"{day:%a} {day.day} {day:%b}" for day in days)


def task_lines(worded: WordedTask, roster: Roster) -> Iterator[str]:
    task = worded.task
    yield f"{task.key}: {worded.prompt}"
    if task.answer is not None:
        yield f"  Your answer: {roster.holder(task.answer)}"
    else:
        choices = " | ".join(map(roster.holder, task.choices)) or "your own text"
        yield f"  Answers: {choices}." + (f" Default: {task.default}." if task.default else "")
    if worded.draft:
        yield indent(worded.draft, "  > ", lambda line: True)


def setup_warnings(file: GameFile) -> list[str]:
    """They can name roles."""
    cautions = file.cast.rules.cautions(file.cast.position)
    return [*(f"Warning: {caution}." for caution in cautions), *look_alike_warnings(file.cast.seats)]


def look_alike_warnings(seats: Sequence[Seat]) -> list[str]:
    return [
        f'Warning: "{one}" and "{other}" look alike; ask for them to be written in full.'
        for one, other in look_alikes(seats)
    ]
