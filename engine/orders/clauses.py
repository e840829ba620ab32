"""From segments to orders: backups, branches and dates, and the doubts that the words around them raise."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..abilities import Takes
from ..readings import Status, Verdict
from . import grammar
from .draft import Draft
from .forms import fill_form, form_choice
from .riders import add_condition, add_manner, add_time, condition_of, is_a_death, night_of
from .segments import CONDITIONS, FORMS, TIMES, Phrase, Segment
from .sender import Calendar, Choice, Sender

_SEVERAL = "the message names more than one player"
_LONGER = "the order is part of a longer sentence"


@dataclass
class Clauses:
    text: str
    sender: Sender
    calendar: Calendar
    drafts: list[Draft] = field(default_factory=list)
    current: Draft | None = None

    def read(self, segments: Sequence[Segment]) -> list[Draft]:
        asides = []
        for segment, following in zip(segments, [*segments[1:], None], strict=False):
            is_order = segment.is_order and not _is_a_greeting(segment, following, self.current)
            if not (is_order and self._take(segment)):
                asides.append(segment)
        for aside in asides:
            self._weigh(aside)
        for draft in self.drafts:
            self._finish(draft)
        return self.drafts

    def _take(self, segment: Segment) -> bool:
        """Whether the segment is, or goes on with, an order."""
        current = self.current
        if segment.one_of("pass", "cancel") and not (
            segment.deed or segment.targets or segment.one_of("card")
        ):
            return self._withdraw(segment)
        choice = self._choice(segment)
        if choice and not choice.is_held and segment.is_noisy:
            return False
        if (
            current
            and (choice is None or choice.ability is current.choice.ability)
            and self._go_on(current, segment)
        ):
            return True
        choice = choice or (current.choice if current else self._implied(segment))
        if choice is None:
            return False
        self._add(segment, choice)
        return True

    def _choice(self, segment: Segment) -> Choice | None:
        sender, deed, source = self.sender, segment.deed, segment.one_of("using", "card")
        card = source.tokens["card"].cards[0] if source else None
        if deed and deed.kind in FORMS:
            return form_choice(deed, sender)
        if deed and deed.kind != "any_ability":
            verbs = list(deed.tokens["verb"].verbs)
            standing = [
                verb
                for verb in verbs
                if any(each.ability.stands and each.ability.name == verb[0] for each in sender.powers)
            ]
            if standing and any(
                is_a_death(condition_of(each, sender, None), sender.seat)
                for each in segment.all_of(*CONDITIONS)
            ):
                verbs = standing
            choice = sender.choose(verbs, card if source and self._is_a_source(source) else None)
            return replace(choice, off=True) if deed.kind == "off" else choice
        if card:
            abilities = sender.rules.abilities_on(card)
            fitting = [
                each
                for each in abilities
                if each.names_a_player == bool(segment.targets) and not each.occasional
            ]
            verbs = [(each.name, "loose") for each in fitting or abilities]
            return sender.choose(verbs, card) if verbs else None
        if deed:
            return sender.among(
                [each for each in sender.usable if each.ability.names_a_player == bool(segment.targets)]
            )
        return None

    def _is_a_source(self, phrase: Phrase) -> bool:
        return phrase.kind == "using" or any(
            each.card in phrase.tokens["card"].cards for each in self.sender.powers
        )

    def _implied(self, segment: Segment) -> Choice | None:
        sender = self.sender
        if (
            sender.last
            and sender.last.ability.takes is Takes.PLAYER
            and grammar.CORRECTION.search(segment.text)
        ):
            return replace(sender.last, rivals=(), off=False)
        return sender.titled or sender.among(sender.implied)

    def _withdraw(self, segment: Segment) -> bool:
        sender, current = self.sender, self.current
        if current and current.terms.condition is None and segment.joint != "else":
            current.doubt("the message may take the order back")
            return True
        if current:
            if not current.doubts:
                self._add(segment, replace(current.choice, off=True))
            return True
        if segment.one_of("cancel") and sender.last:
            choices = [sender.last]
        else:
            choices = [Choice(power.ability, power.source) for power in sender.usable]
        for choice in choices:
            draft = self._add(segment, replace(choice, off=True, rivals=()))
            draft.has_verb = False
            if choice.ability.stands or choice.ability.occasional or not choice.ability.names_a_player:
                draft.amend(cancels=True, repeat=draft.terms.repeat if segment.one_of("standing") else None)
        self.current = None
        return bool(choices)

    def _go_on(self, current: Draft, segment: Segment) -> bool:
        """Adds the segment's players to the current order, unless it is an order of its own."""
        players = [each.tokens["who"].player for each in segment.all_of("player")]
        named = [player for player in players if player]
        last = current.targets[-1] if current.targets else None
        condition = segment.one_of(*CONDITIONS)
        is_backup = (
            is_a_death(condition_of(condition, self.sender, last) if condition else None, last)
            or segment.joint == "backup"
        )
        is_own_order = segment.deed or segment.one_of("using", "card", "forget", "standing", *TIMES)
        if not named or len(named) < len(segment.targets) or segment.is_noisy:
            return False
        if not is_backup and not self._is_more_of(
            current, segment, condition, is_own_order=bool(is_own_order)
        ):
            return False
        if is_backup or current.is_list or (not current.targets and current.choice.ability.names_a_player):
            for player in named:
                current.aim(player)
        else:
            _offer(current, segment, named)
        current.in_question |= segment.in_question
        return True

    @staticmethod
    def _is_more_of(
        current: Draft, segment: Segment, condition: Phrase | None, *, is_own_order: bool
    ) -> bool:
        if segment.joint in ("else", "then") and current.doubts and not current.is_list:
            return True
        if condition or is_own_order or current.choice.ability.per_target:
            return False
        is_a_branch = current.terms.condition and segment.joint in ("else", "then", "or")
        return not (is_a_branch or (segment.joint == "then" and current.says_when))

    def _add(self, segment: Segment, choice: Choice) -> Draft:
        previous, deed = self.current, segment.deed
        start = (deed or next(iter(segment.targets), segment.phrases[0])).start
        draft = Draft(choice, start, segment.sentence, has_verb=bool(deed or segment.one_of("card", "using")))
        draft.in_question = segment.in_question
        if deed and deed.kind in FORMS:
            fill_form(draft, deed, self.sender, self.text)
        add_time(draft, segment, self.calendar)
        add_manner(draft, segment, self.sender, self.calendar)
        self._aim(draft, segment)
        own = draft.targets[-1:] or (previous.targets[-1:] if previous else [])
        add_condition(draft, segment, self.sender, own[0] if own else None)
        if segment.is_noisy or (
            segment.one_of("card") and deed and not self._is_a_source(segment.all_of("card")[0])
        ):
            draft.doubt(_LONGER)
        if source := segment.one_of("using", "card"):
            draft.card = source.tokens["card"].cards[0] if not deed or source.kind == "using" else None
        self._place(draft, segment, previous)
        self.current = draft
        return draft

    def _aim(self, draft: Draft, segment: Segment) -> None:
        sender, ability = self.sender, draft.choice.ability
        for phrase in segment.targets:
            if phrase.kind == "player" and (named := phrase.tokens["who"].player):
                draft.aim(named)
            elif phrase.kind == "self":
                draft.targets.append(sender.seat)
            elif phrase.kind == "same":
                draft.targets += sender.player.last_night(ability.name)[:1]
            elif phrase.kind in ("second", "random"):
                draft.amend(pick=phrase.kind)
        self._check_aim(draft, segment)

    def _check_aim(self, draft: Draft, segment: Segment) -> None:
        sender, ability = self.sender, draft.choice.ability
        if segment.one_of("cancel"):
            draft.amend(cancels=True)
        if draft.choice.off or segment.one_of("nobody", "pass", "cancel"):
            if draft.targets and not draft.terms.cancels:
                draft.doubt("it both gives an order and withdraws one")
            draft.targets, draft.reason, draft.is_pass = (
                [],
                "a withdrawal" if draft.terms.cancels else "a pass",
                True,
            )
        elif ability.takes is Takes.NOTHING:
            if set(draft.targets) - {sender.seat}:
                draft.doubt("this ability takes no target")
            draft.targets = [sender.seat]
        elif len(draft.targets) + bool(draft.terms.pick) > 1 and not draft.is_list:
            draft.candidates += draft.targets
            draft.targets = draft.targets[:1]
            draft.doubt(_SEVERAL)

    def _place(self, draft: Draft, segment: Segment, previous: Draft | None) -> None:
        """The other branch of a condition goes before it, since the later order outranks the earlier."""
        same = previous is not None and previous.choice.ability is draft.choice.ability
        if previous and same and previous.terms.condition and not draft.terms.condition:
            if segment.joint in ("else", "then", "or"):
                draft.amend(night=previous.terms.night)
                self.drafts.insert(self.drafts.index(previous), draft)
                return
        elif previous and same and segment.joint == "then" and previous.says_when and not draft.says_when:
            draft.says_when = "then"
            draft.amend(night=(previous.terms.night or self.calendar.tonight) + 1)
        elif previous and previous.sentence == draft.sentence and not draft.terms.condition:
            twice = same and previous.choice.using == draft.choice.using and previous.terms == draft.terms
            if segment.joint in ("or", "else") or (
                twice and not draft.choice.ability.per_target and previous.targets != draft.targets
            ):
                previous.doubt("the message gives a choice of orders", likely=True)
                draft.doubt("the message gives a choice of orders")
        self.drafts.append(draft)

    def _weigh(self, aside: Segment) -> None:
        """Words that are no order can still hedge one, or take it back."""
        start, text = aside.phrases[0].start, aside.text
        is_reason = aside.phrases[0].kind == "reason"
        names = [each.tokens["who"].player for each in aside.all_of("player")]
        others = [name.target for name in names if name and name.target and name.status is Status.COUNTED]
        nights = {night_of(phrase, self.calendar) for phrase in aside.all_of(*TIMES)} - {None}
        later = max(
            (each for each in self.drafts if each.start < start), key=lambda each: each.start, default=None
        )
        for draft in self.drafts:
            leads_in = draft.sentence == aside.sentence and start < draft.start
            if draft.sentence == aside.sentence and not is_reason and grammar.HEDGE.search(text):
                draft.doubt("the order has a condition or a doubt")
            if leads_in and (grammar.NEGATION.search(text) or (others and not aside.is_noisy)):
                draft.doubt(_LONGER)
            if not draft.has_verb and aside.is_noisy:
                draft.doubt("a name, among other words", likely=True)
        if later and grammar.SECOND_THOUGHTS.search(text):
            later.doubt("the order has a condition or a doubt")
        if later and not is_reason:
            later.mentioned += (name for name in others if name not in later.targets)
            if (
                any(night and night > self.calendar.tonight for night in nights)
                and later.sentence == aside.sentence
            ):
                later.doubt("it speaks of another night", likely=True)

    def _finish(self, draft: Draft) -> None:
        ability, terms = draft.choice.ability, draft.terms
        if draft.first:
            if draft.first.target not in draft.targets:
                draft.aim(draft.first)
            draft.targets.sort(key=lambda seat: draft.first is not None and seat != draft.first.target)
        if draft.in_question and not ability.needs_details:
            draft.doubt("it is put as a question")
        if terms.pick == "random":
            draft.doubt("it asks for a random target", likely=True)
        if not (draft.targets or terms.pick or draft.is_pass):
            draft.doubt(
                "no living player has that name" if draft.has_verb else "no clear order in the message"
            )
        elif ability.needs_details and not (draft.is_pass or terms.details):
            draft.doubt("it does not say what about")
        is_later = (terms.night or 0) > self.calendar.tonight
        if ability.per_pack and (terms.repeat or is_later):
            draft.amend(repeat=None, night=None)
            draft.doubt("a pack's order holds for one night only", likely=not is_later)
        elif is_later and all(each.terms.night not in (None, self.calendar.tonight) for each in self.drafts):
            draft.doubt("it is for a later night only", likely=True)


def _is_a_greeting(segment: Segment, following: Segment | None, current: Draft | None) -> bool:
    """As the name is in "Wren, scan Vole"."""
    is_a_name = [phrase.kind for phrase in segment.phrases if phrase.kind != "filler"] == ["player"]
    leads_in = following is not None and following.sentence == segment.sentence and following.joint == "comma"
    opens = current is None or current.sentence != segment.sentence
    return is_a_name and opens and leads_in and bool(following and following.deed)


def _offer(draft: Draft, segment: Segment, named: Sequence[Verdict]) -> None:
    """A bare second name may be a backup, a correction or a second thought."""
    if (
        segment.joint in ("comma", "then")
        and segment.sentence == draft.sentence
        and not (draft.doubts and segment.joint == "then")
    ):
        for player in named:
            draft.aim(player)
        draft.doubt("the later names look like backups", likely=True)
    else:
        draft.candidates += (*draft.targets, *(each.target for each in named if each.target))
        draft.doubt(_SEVERAL, likely=bool(draft.doubts))
