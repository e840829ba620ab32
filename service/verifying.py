"""Checking a finished game's dice from its report alone."""

import html
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from ..engine.dice import seed_hash
from ..engine.errors import BadInput
from ..engine.rolls import Method, Roll
from .files import MEGABYTE, decode, parse_json, read_bytes
from .validation import Problems

_LARGEST_REPORT = 10 * MEGABYTE
_MOST_ROLLS = 5000
_MOST_OPTIONS = 500
_MOST_FACES = 1000
_HASH = re.compile(r"[0-9a-f]{64}")
_RECORD_IN_A_PAGE = re.compile(r'<pre id="dice-record"[^<>]{0,200}>([^<]*)</pre>')

_Word = Annotated[str, StringConstraints(max_length=200)]


class _RollTable(BaseModel):
    phase: int = Field(ge=0, le=100_000)
    kind: _Word
    about: tuple[_Word, ...] = Field(max_length=10, fail_fast=True)
    method: Method | None
    options: tuple[_Word, ...] = Field(min_length=1, max_length=_MOST_OPTIONS, fail_fast=True)
    weights: tuple[Annotated[int, Field(ge=0)], ...] = Field(max_length=_MOST_OPTIONS, fail_fast=True)
    result: _Word
    forced: bool

    @model_validator(mode="after")
    def _can_be_rolled(self) -> Self:
        if len(set(self.options)) < len(self.options):
            raise ValueError("has the same option twice")
        if self.method and len(self.weights) != len(self.options):
            raise ValueError("needs one weight for each option")
        if self.method and not 0 < sum(self.weights) <= _MOST_FACES:
            raise ValueError(f"its weights must add up to between 1 and {_MOST_FACES}")
        return self


class _DiceFile(BaseModel):
    seed: _Word
    rolls: list[_RollTable] = Field(max_length=_MOST_ROLLS)


@dataclass(frozen=True)
class Recheck:
    roll: Roll
    by_the_dice: str | None  # None if the roll was stored without its working

    @property
    def fails(self) -> bool:
        """Whether the result is neither the seed's nor owned to by the GM."""
        return not self.roll.forced and self.by_the_dice != self.roll.result


@dataclass(frozen=True)
class Verification:
    seed: str
    seed_fits: bool
    rechecks: list[Recheck]


def read_hash(text: str) -> str:
    if not _HASH.fullmatch(digits := "".join(filter(str.isalnum, text)).lower()):
        raise ValueError("needs the 64 hexadecimal digits that the GM published before the game")
    return digits


def verify(path: Path, published_hash: str) -> Verification:
    dice = _read_dice(path)
    rolls = [Roll(**dict(each)) for each in dice.rolls]
    return Verification(
        dice.seed,
        seed_hash(dice.seed) == published_hash,
        [Recheck(roll, roll.by_the_dice(dice.seed)) for roll in rolls],
    )


def _read_dice(path: Path) -> _DiceFile:
    text = decode(read_bytes(path, _LARGEST_REPORT))
    if not text.lstrip().startswith("{"):
        records = _RECORD_IN_A_PAGE.findall(text)
        if len(records) != 1:  # with two, a reader could be shown one while the other was checked
            raise BadInput(
                f"{path}: holds {len(records) or 'no'} records of the dice; it must be the file that "
                "`wolfclerk report GAME --html` or `wolfclerk export GAME dice --json` printed"
            )
        try:
            text = html.unescape(records[0])
        except ValueError:  # a character reference with thousands of digits
            raise BadInput(f"{path}: its record of the dice is not valid HTML") from None
    problems = Problems(path)
    if (dice := problems.parse(_DiceFile, parse_json(path, text.encode()))) is None:
        raise problems.error()
    return dice
