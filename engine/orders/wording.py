"""The orders in one message: its text, its subject, its quotes, and who else can read it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..abilities import PLAIN_TERMS, Ability, Takes
from ..posts import Post
from ..readings import MOST_IN_A_POST, TOO_MANY, Status, Verdict
from ..roster import Roster
from ..ruleset import Ruleset
from ..text import Prose, Span
from . import grammar
from .clauses import Clauses
from .draft import Draft
from .forms import forms_of, worded_question
from .lexicon import card_lexicon, verb_lexicon
from .remarks import is_musing, read_remark
from .segments import phrases_of, segments_of
from .sender import Calendar, Choice, Sender
from .tokens import Token, Tokeniser

LONGEST_MESSAGE = 20_000  # characters
_REPLY = re.compile(r"\s*(?:re|aw|fwd?)\s*:", re.I)
_TOO_LONG = Verdict(Status.QUESTION, f"longer than {LONGEST_MESSAGE:,} characters, so it was not read")
_USES_THE_QUOTE = re.compile(r"\b(?:us(?:e|ing)|claim(?:ing)?|activat(?:e|ing)|as (?:above|posted))\b", re.I)


@dataclass(frozen=True)
class Call:
    """One thing in a message that looked like an order."""

    choice: Choice
    verdict: Verdict
    says_when: str | None = None

    @property
    def ability(self) -> Ability:
        return self.choice.ability


class Interpreter:
    def __init__(self, rules: Ruleset, roster: Roster, card_names: Mapping[str, Sequence[str]]) -> None:
        self._roster = roster
        names = {card: card_names.get(card, ()) for card in (*rules.roles, *rules.traits, *card_names)}
        self._tokeniser = Tokeniser(roster, verb_lexicon(rules.abilities.values()), card_lexicon(names))
        self._gm = re.compile(rf"\W{{0,9}}(?:{'|'.join(map(re.escape, ('gm', *roster.gms)))})\b", re.I)

    def calls(
        self, message: Post, sender: Sender, calendar: Calendar, packmates: Sequence[str]
    ) -> list[Call]:
        prose = Prose.of(message.body)
        tokens = self._tokens(prose.meant()[:LONGEST_MESSAGE], sender)
        if len(prose.text) > LONGEST_MESSAGE or sum(bool(each.verbs) for each in tokens) > MOST_IN_A_POST:
            choice = sender.among(sender.usable)
            return (
                [Call(choice, _TOO_LONG if len(prose.text) > LONGEST_MESSAGE else TOO_MANY)] if choice else []
            )
        company = {self._roster.seat_of(name) for name in message.readers} - {None, sender.seat}
        # A reply inherits its subject, so only a fresh one can be an order.
        subject = Prose.of(() if _REPLY.match(message.subject) else (Span(message.subject),))
        titled = self._drafts(subject.text, self._tokens(subject.text, sender), sender, calendar)
        titled = [each for each in titled if each.has_verb and each.choice.is_held and not company]
        if titled and not titled[-1].targets:  # the subject has the verb, and the text the name
            sender = replace(sender, titled=titled[-1].choice)
        drafts = self._drafts(prose.meant(), tokens, sender, calendar)
        titled = [each for each in titled if each.targets and not each.doubts]
        if not any(each.choice.is_held or not each.doubts for each in drafts):
            drafts += self._unread(prose, tokens, sender, company, packmates, has_title=bool(titled))
        for draft in drafts:
            self._judge_setting(draft, prose, company, in_pack_chat=company <= set(packmates))
        drafts = [each for each in drafts if each.choice.is_held or not (each.doubts or each.talk)]
        if claims := self._claims(message, prose, drafts, sender):
            drafts = [each for each in drafts if each.targets or each.is_pass or each.has_verb]
            drafts = [
                *claims,
                *(each for each in drafts if each.choice.ability is not claims[0].choice.ability),
            ]
        drafts = _with_subject(drafts, titled)
        return [Call(each.choice, each.verdict(), each.says_when) for each in drafts]

    def cards_claimed(self, text: str, sender: Sender) -> dict[str, bool]:
        """Each card that a public post names, and whether its author claims to have it."""
        tokens = self._tokens(text, sender)
        found: dict[str, bool] = {}
        for index, token in enumerate(tokens):
            lead = " ".join(
                "claim" if each.symbol == "K" else each.symbol for each in tokens[max(0, index - 6) : index]
            )
            for card in token.cards:
                found[card] = found.get(card, False) or bool(
                    grammar.OWN_CLAIM.search(re.split("[.!?¶]", lead)[-1])
                )
        return found

    def _tokens(self, text: str, sender: Sender) -> list[Token]:
        return self._tokeniser.tokens(text, sender.learnt, sender.letter)

    @staticmethod
    def _drafts(text: str, tokens: Sequence[Token], sender: Sender, calendar: Calendar) -> list[Draft]:
        drafts = Clauses(text, sender, calendar).read(segments_of(list(phrases_of(tokens, forms_of(sender)))))
        if any(draft.has_verb or draft.is_pass for draft in drafts):
            return drafts
        words = " ".join(token.symbol for token in tokens)
        for draft in drafts:
            is_bare = len(drafts) == len(draft.targets) == 1 and draft.terms == PLAIN_TERMS
            is_spare = any(
                each.source == draft.choice.using and each.left is not None for each in sender.powers
            )
            if is_bare and grammar.ACKNOWLEDGEMENT.search(words):
                draft.doubt("a name, which may be no order", likely=True)
            elif (is_spare or draft.choice.ability.stands) and not sender.last:
                draft.doubt("a one-shot, with no verb", likely=True)
        return [] if is_musing(words) else drafts

    def _unread(
        self,
        prose: Prose,
        tokens: Sequence[Token],
        sender: Sender,
        company: set[str | None],
        packmates: Sequence[str],
        *,
        has_title: bool,
    ) -> list[Draft]:
        among_players = bool(company) and not any(map(self._gm.match, prose.text.splitlines()))
        if among_players and not company <= set(packmates):
            return []
        draft = None if among_players else worded_question(prose.meant(), tokens, sender)
        draft = draft or read_remark(prose, list(phrases_of(tokens, ())), sender, in_pack_chat=among_players)
        return [draft] if draft and (draft.targets or not has_title) else []

    def _judge_setting(
        self, draft: Draft, prose: Prose, company: set[str | None], *, in_pack_chat: bool
    ) -> None:
        """Among other players, only bold or the GM's name sets an order apart from talk."""
        is_bold = prose.is_bold(draft.start)
        if mentioned := self._roster.alive_among(draft.mentioned):
            draft.candidates += (*draft.targets, *mentioned)
            if not is_bold:
                draft.doubt("the message names more than one player", likely=True)
        line = prose.text[prose.text.rfind("\n", 0, draft.start) + 1 :]
        if not company or self._gm.match(line) or (is_bold and draft.has_verb):
            return
        is_vague = not (draft.targets or draft.is_pass) or not (draft.has_verb or in_pack_chat)
        if draft.in_question or is_vague or draft.choice.ability.occasional:
            draft.talk = "talk between players"
        draft.doubt("in a group conversation, and not in bold", likely=True)

    def _claims(self, message: Post, prose: Prose, drafts: Sequence[Draft], sender: Sender) -> list[Draft]:
        """A claim can also be made by quoting its post, or by naming the card in an order."""
        choice = sender.among([power for power in sender.powers if power.ability.takes is Takes.PUBLIC_CLAIM])
        if choice is None or any(
            each.choice.ability is choice.ability and each.terms.details for each in drafts
        ):
            return []
        own = {power.card for power in sender.powers if not power.borrowed}
        cards = [each.card for each in drafts if each.card and each.card not in own]
        if not cards and (_USES_THE_QUOTE.search(prose.text) or drafts):
            quoted = self.cards_claimed(
                " ".join(span.text for span in message.body if span.quoted)[:LONGEST_MESSAGE], sender
            )
            cards = [card for card, is_claimed in quoted.items() if is_claimed]
        if not cards:
            return []
        claim = Draft(choice, 0, 0, [sender.seat])
        claim.amend(details=(cards[0],))
        if len(set(cards)) > 1:
            claim.doubt("it names more than one role or trait")
        return [claim]


def _with_subject(drafts: list[Draft], titled: Sequence[Draft]) -> list[Draft]:
    """An order in the subject counts where the text has none, and is a question where the two differ."""
    for title in titled:
        same = [draft for draft in drafts if draft.choice.ability is title.choice.ability]
        if not same:
            drafts = [*drafts, title]
        elif all(draft.targets[:1] != title.targets[:1] for draft in same):
            same[-1].candidates += (*same[-1].targets, *title.targets)
            same[-1].doubt("the subject and the text differ")
    return drafts
