"""A message as segments, each with at most one verb, and with its conditions and times gathered in."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from ..readings import Verdict
from .grammar import PATTERNS
from .tokens import Token

FORMS = ("test", "claim", "question", "relay")
_DEEDS = (*FORMS, "verb", "off", "any_ability")
_WITHDRAWALS = ("pass", "cancel")
_TARGETS = ("player", "self", "nobody", "second", "random", "same")
CONDITIONS = ("leads", "lynched", "spared", "dead", "alive", "missed", "flips", "unknown_if")
TIMES = ("tonight", "tomorrow", "night", "weekday")
_MANNERS = ("forget", "fallback", "lock", "standing", "list", "rotation", "first", "someday", "using", "card")
_JOINTS = ("comma", "and", "then", "or", "backup", "else")  # the weakest first


@dataclass(frozen=True)
class Phrase:
    kind: str
    start: int
    end: int
    text: str  # its tokens' symbols
    parts: dict[str, str]  # the pattern's groups
    tokens: dict[str, Token]  # those of the groups that are one token


@dataclass
class Segment:
    sentence: int
    joint: str = ""  # what parts it from the one before, in its sentence
    phrases: list[Phrase] = field(default_factory=list)
    in_question: bool = False

    def all_of(self, *kinds: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.kind in kinds]

    def one_of(self, *kinds: str) -> Phrase | None:
        return next(iter(self.all_of(*kinds)), None)

    @property
    def deed(self) -> Phrase | None:
        """Of "confirm the hunt", the hunt."""
        return next(reversed(self.all_of(*_DEEDS)), None)

    @property
    def targets(self) -> list[Phrase]:
        return self.all_of(*_TARGETS)

    @property
    def players(self) -> list[Verdict]:
        return [player for phrase in self.all_of("player") if (player := phrase.tokens["who"].player)]

    @property
    def is_noisy(self) -> bool:
        return bool(self.one_of("noise"))

    @property
    def is_order(self) -> bool:
        """A verb alone among other words is only a word, and so is a name."""
        if self.deed and (self.targets or self.deed.kind in FORMS):
            return True
        return not self.is_noisy and bool(
            self.deed or self.targets or self.one_of(*_WITHDRAWALS, "card", "using")
        )

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


def phrases_of(tokens: Sequence[Token], forms: Container[str]) -> Iterator[Phrase]:
    """`forms` are the special forms of order that the sender can use."""
    symbols = [
        f"{each.symbol}{index}" if each.symbol.isupper() else each.symbol for index, each in enumerate(tokens)
    ]
    shape, offset, index = " ".join(symbols), 0, 0
    patterns = [(kind, pattern) for kind, pattern in PATTERNS if kind not in FORMS or kind in forms]
    while index < len(tokens):
        kind, match = next(
            (kind, match) for kind, pattern in patterns if (match := pattern.match(shape, offset))
        )
        parts = {name: text for name, text in match.groupdict().items() if text}
        groups = {
            name: tokens[index + shape.count(" ", offset, match.start(name))]
            for name in parts
            if name != "negated"
        }
        length = len(match[0].split())
        yield Phrase(
            kind, tokens[index].start, tokens[index + length - 1].end, match[0].strip(), parts, groups
        )
        offset, index = match.end(), index + length


def segments_of(phrases: Sequence[Phrase]) -> list[Segment]:
    return _gathered([segment for segment in _split(phrases) if segment.phrases])


def _split(phrases: Sequence[Phrase]) -> list[Segment]:
    segments = [Segment(0)]
    for phrase, following in zip(phrases, [*phrases[1:], None], strict=False):
        last = segments[-1]
        if phrase.kind in ("stop", "query"):
            for segment in segments:
                segment.in_question |= phrase.kind == "query" and segment.sentence == last.sentence
            segments.append(Segment(last.sentence + 1))
        elif phrase.kind not in _JOINTS:
            if _starts_afresh(phrase, last):
                segments.append(Segment(last.sentence))
            segments[-1].phrases.append(phrase)
        elif not last.all_of(*_DEEDS, *_TARGETS, *_WITHDRAWALS, *CONDITIONS, *TIMES, *_MANNERS, "noise"):
            last.joint = max(last.joint, phrase.kind, key=("", *_JOINTS).index)
        elif not (
            last.deed
            and not last.targets
            and following
            and following.kind == "player"
            and phrase.kind != "and"
        ):
            segments.append(Segment(last.sentence, phrase.kind))
    return segments


def _starts_afresh(phrase: Phrase, segment: Segment) -> bool:
    if phrase.kind in (*CONDITIONS, "reason"):
        return bool(segment.deed or segment.targets)
    is_complete = segment.deed and (segment.targets or segment.deed.kind in FORMS)
    return phrase.kind in _DEEDS and bool(is_complete)


def _gathered(segments: list[Segment]) -> list[Segment]:
    """A condition, time or manner that stands by itself joins the order that it is about."""
    for index, segment in enumerate(segments):
        if segment.is_order and not _only_names_a_source(segment, segments[index + 1 :]):
            continue
        riders = segment.all_of(*CONDITIONS, *(() if segment.is_noisy else (*TIMES, *_MANNERS)))
        before = next((each for each in reversed(segments[:index]) if each.is_order), None)
        after = next((each for each in segments[index + 1 :] if each.is_order), None)
        if riders and (owner := _owner(segment, before, after)):
            owner.phrases += riders
            segment.phrases = [phrase for phrase in segment.phrases if phrase not in riders]
            if owner is after and segment.joint in ("or", "else"):
                owner.joint = segment.joint
    return [segment for segment in segments if segment.phrases]


def _only_names_a_source(segment: Segment, later: Sequence[Segment]) -> bool:
    """As in "Seer: scan Wren" and "scan Wren, with my Powers"."""
    if segment.deed or segment.targets or segment.one_of(*_WITHDRAWALS):
        return False
    leads = segment.one_of("card") and later and later[0].is_order and later[0].joint in ("", "comma")
    return bool(leads or (segment.one_of("using") and segment.joint == "comma"))


def _owner(rider: Segment, before: Segment | None, after: Segment | None) -> Segment | None:
    can_follow = before is not None and before.sentence == rider.sentence
    can_lead = after is not None and after.sentence == rider.sentence
    if rider.is_noisy and not (can_follow or can_lead):
        return None
    if not (before and after and can_lead):
        return before or after
    if not can_follow:
        return after
    runs_on = not rider.joint and not _is_about_its_own_death(rider, before)
    return before if runs_on or after.joint == "else" else after


def _is_about_its_own_death(rider: Segment, order: Segment) -> bool:
    """The condition in "scan Wren if she is lynched, Vole" can only be about Vole."""
    death = rider.one_of("lynched", "dead")
    if not death or death.parts.keys() & {"unless", "negated"} or not order.deed:
        return False
    who = death.tokens["who"]
    return who.symbol in ("he", "she", "they") or who.player in order.players
