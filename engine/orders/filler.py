"""Words that can stand around an order without changing it."""

import re

_WORDS = (
    "i|we|ll|d|m|re|s|am|are|will|shall|would|like|want|wish|going|gonna|go|goes|with|to|let|lets|us",
    "ok|okay|yes|yeah|so|and|then|now|actually|instead|change|switch|make|it|that|is|my|our|the",
    r"order|target|final|for|this|next|tonight|today|night|n?\d+",
    "please|pls|plz|hi|hello|hey|gm|thanks|thank|you|thx|cheers|sorry|got|noted|confirm|confirmed",
)
_ONLY_FILLER = re.compile(rf"(?:[^\w?]|\b(?:{'|'.join(_WORDS)})\b)*", re.I)


def is_filler(text: str) -> bool:
    return bool(_ONLY_FILLER.fullmatch(text))
