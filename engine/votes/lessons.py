"""Names that are learned from the GM's answers."""

from collections.abc import Iterable
from dataclasses import replace

from ..decisions import Lesson
from ..names import Fit
from ..readings import Verdict
from ..roster import Roster, Seat


def alias_from(verdict: Verdict, target: str, roster: Roster, *, insist: bool) -> Lesson | None:
    """Unless the GM insists, only a name that could mean no other player is learned."""
    phrase = verdict.phrase
    if not phrase or target not in roster.living:
        return None
    match = roster.book().match(phrase)
    if match.fit is Fit.EXACT and not match.rest.strip():
        return None
    is_safe = verdict.learnable and verdict.target in (None, target)
    return Lesson(phrase, target) if insist or is_safe else None


def with_aliases(seat: Seat, lessons: Iterable[Lesson]) -> Seat:
    learned = (each.phrase for each in lessons if each.seat is None and each.meaning == seat.name)
    return replace(seat, aliases=tuple(dict.fromkeys((*seat.aliases, *learned))))
