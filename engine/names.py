"""Which name a piece of text means."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from anyascii import anyascii
from rapidfuzz.distance import OSA

from .text import squeeze, tidy

_LONGEST_NAME_WORDS = 8
_SHORTEST_FORGIVEN = 5  # in a shorter name, one wrong letter is too often another word
_TWO_TYPOS_FROM = 9
_WORD = re.compile(r"[^\W_]+")
_PUNCTUATION = re.compile(r"[,.;:!?()\n]|\s[-–—]")
_PHRASE_END = re.compile(
    r"\W*$|\s*[,.;:!?()\n]|\s[-–—]|\s+(?:for|because|since|as|please|pls|tonight)\b", re.I
)
_GLUED = re.compile(r"['’_]\w")


def account(name: str) -> str:
    """A forum account's identity. Accents and punctuation stay, as they can tell two members apart."""
    return squeeze(tidy(name)).casefold().replace("’", "'")


def fold(name: str) -> str:
    """A name's bare letters and digits."""
    return "".join(_WORD.findall(anyascii("".join(_WORD.findall(tidy(name)))))).lower()


class Fit(Enum):
    EXACT = auto()
    TYPO = auto()
    UNSURE = auto()


@dataclass(frozen=True)
class Match:
    fit: Fit
    names: tuple[str, ...]  # the likeliest first; exactly one unless the fit is unsure
    rest: str = ""  # the text after the name


@dataclass(frozen=True)
class _Opening:
    """The first few words of a text, taken as one name."""

    letters: str
    end: int
    unbroken: bool  # by punctuation


def _openings(text: str) -> Iterator[_Opening]:
    letters, end, unbroken = "", 0, True
    for word in islice(_WORD.finditer(text), _LONGEST_NAME_WORDS):
        unbroken = unbroken and not (end and _PUNCTUATION.search(text, end, word.start()))
        letters, end = letters + fold(word[0]), word.end()
        yield _Opening(letters, end, unbroken)


def _unique(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


class NameBook:
    """Every known spelling, with the name that it stands for."""

    def __init__(self, spellings: Iterable[tuple[str, str]]) -> None:
        self._written: dict[str, list[str]] = {}
        self._folded: dict[str, list[str]] = {}
        for spelling, name in spellings:
            self._written.setdefault(account(spelling), []).append(name)
            if letters := fold(spelling):
                self._folded.setdefault(letters, []).append(name)
        longest_first = sorted(self._written, key=len, reverse=True)
        patterns = (re.escape(each).replace("'", "['’]") for each in longest_first)
        self._as_written = re.compile(rf"(?:{'|'.join(patterns)})(?![^\W_])", re.I)

    def match(self, text: str) -> Match:
        """The name with which the text begins."""
        text = text.lstrip()
        openings = list(_openings(text))
        return self._exact(text, openings) or self._typo(text, openings) or self._guess(text, openings)

    def mentions(self, text: str) -> tuple[str, ...]:
        """The names written out anywhere in the text."""
        found: list[str] = []
        resume = 0
        for word in _WORD.finditer(text):
            if word.start() >= resume:
                ahead = text[word.start() : word.start() + 100]
                names, length = self._spelt_out(ahead, list(_openings(ahead)))
                found += names
                resume = word.start() + length
        return _unique(found)

    def _spelt_out(self, text: str, openings: list[_Opening]) -> tuple[list[str], int]:
        """The longest known spelling at the start, and where it ends."""
        hits = [each for each in openings if each.letters in self._folded]
        # "Al, an idiot" is not Alan, but "Dr. Quill" is Dr Quill.
        unbroken = [each for each in hits if each.unbroken]
        written = self._as_written.match(text)
        if written and (names := self._written.get(account(written[0]))):
            hits = [each for each in unbroken if each.end > written.end()]
            if not hits:
                return names, written.end()
        if hits:
            longest = (unbroken or hits)[-1]
            return self._folded[longest.letters], longest.end
        return [], 0

    def _exact(self, text: str, openings: list[_Opening]) -> Match | None:
        names, end = self._spelt_out(text, openings)
        if not names:
            return None
        longer = [each.letters for each in openings if each.end > end and each.unbroken]
        rivals = [
            name
            for spelling, owners in self._folded.items()
            if any(spelling.startswith(letters) or _slips(letters, spelling) for letters in longer)
            for name in owners
        ]
        candidates = _unique([*names, *rivals])
        sure = len(candidates) == 1 and not _GLUED.match(text, end)
        return Match(Fit.EXACT if sure else Fit.UNSURE, candidates, text[end:])

    def _typo(self, text: str, openings: list[_Opening]) -> Match | None:
        near = [
            (slips, -opening.end, spelling, opening.letters)
            for opening in openings
            for spelling in self._folded
            if (slips := _slips(opening.letters, spelling))
        ]
        if not near:
            return None
        slips, negative_end, best, letters = min(near)
        end = -negative_end
        rivals = [
            name
            for spelling, owners in self._folded.items()
            if OSA.distance(letters, spelling) <= slips + 1 or _overlap(letters, spelling)
            for name in owners
        ]
        candidates = _unique([*self._folded[best], *rivals])
        sure = len(candidates) == 1 and len(best) >= _SHORTEST_FORGIVEN and _PHRASE_END.match(text, end)
        return Match(Fit.TYPO if sure else Fit.UNSURE, candidates, text[end:])

    def _guess(self, text: str, openings: list[_Opening]) -> Match:
        for opening in reversed(openings):
            if names := self._resembling(opening.letters):
                return Match(Fit.UNSURE, names, text[opening.end :])
        return Match(Fit.UNSURE, self.mentions(text))

    def _resembling(self, letters: str) -> tuple[str, ...]:
        if len(letters) < 2:
            return ()
        ranked = sorted(
            (not spelling.startswith(letters), OSA.distance(letters, spelling), spelling)
            for spelling in self._folded
            if spelling.startswith(letters)
            or (len(letters) > 3 and letters in spelling)
            or OSA.normalized_similarity(letters, spelling) >= 0.65
        )
        return _unique(name for *_, spelling in ranked for name in self._folded[spelling])


def _slips(letters: str, spelling: str) -> int:
    """How many slips of the finger turn the spelling into these letters; 0 if it takes too many."""
    allowed = 0 if len(spelling) < 3 else 1 if len(spelling) < _TWO_TYPOS_FROM else 2
    distance = OSA.distance(letters, spelling, score_cutoff=allowed)
    return distance if distance <= allowed else 0


def _overlap(letters: str, spelling: str) -> bool:
    return spelling.startswith(letters) or (len(spelling) > 2 and letters.startswith(spelling))
