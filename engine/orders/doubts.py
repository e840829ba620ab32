"""What keeps an order from being taken unaided: the words around it, and what it lacks."""

from collections.abc import Sequence

from ..readings import Status
from . import grammar
from .draft import Draft
from .riders import night_of
from .segments import TIMES, Segment
from .sender import Calendar

LONGER = "the order is part of a longer sentence"
SEVERAL = "the message names more than one player"
_HEDGED = "the order has a condition or a doubt"


def weigh_aside(aside: Segment, drafts: Sequence[Draft], calendar: Calendar) -> None:
    """Words that are no order can still hedge one, or take it back."""
    start, is_reason = aside.phrases[0].start, aside.phrases[0].kind == "reason"
    named = [each.target for each in aside.players if each.target and each.status is Status.COUNTED]
    is_removed = grammar.NEGATION.search(aside.text) or grammar.HEARSAY.search(aside.text)
    for draft in drafts:
        beside = draft.sentence == aside.sentence
        if beside and not is_reason and grammar.HEDGE.search(aside.text):
            draft.doubt(_HEDGED)
        if beside and start < draft.start and (is_removed or set(named) - set(draft.targets)):
            draft.doubt(LONGER)
        if aside.is_noisy and not any(each.has_verb for each in drafts):
            draft.doubt("a name, among other words", likely=True)
    before = max((each for each in drafts if each.start < start), key=lambda each: each.start, default=None)
    if before is None:
        return
    if grammar.SECOND_THOUGHTS.search(aside.text):
        before.doubt(_HEDGED)
    if not is_reason:
        before.mentioned += (name for name in named if name not in before.targets)
        nights = (night_of(phrase, calendar) or 0 for phrase in aside.all_of(*TIMES))
        if before.sentence == aside.sentence and any(night > calendar.tonight for night in nights):
            before.doubt("it speaks of another night", likely=True)


def check_whole(draft: Draft, drafts: Sequence[Draft], calendar: Calendar) -> None:
    ability, terms = draft.choice.ability, draft.terms
    if draft.in_question and not ability.needs_details:
        draft.doubt("it is put as a question")
    if terms.pick == "random":
        draft.doubt("it asks for a random target", likely=True)
    if not (draft.targets or terms.pick or draft.is_pass):
        draft.doubt("no living player has that name" if draft.has_verb else "no clear order in the message")
    elif ability.needs_details and not (draft.is_pass or terms.details):
        draft.doubt("it does not say what about")
    is_later = (terms.night or 0) > calendar.tonight
    if ability.per_pack and (terms.repeat or is_later):
        draft.amend(repeat=None, night=None)
        draft.doubt("a pack's order holds for one night only", likely=not is_later)
    elif is_later and all(each.terms.night not in (None, calendar.tonight) for each in drafts):
        draft.doubt("it is for a later night only", likely=True)  # players often misnumber the night
