"""Dice that belong to events, so that correcting one never re-rolls another."""

import hashlib
import hmac
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


def seed_hash(seed: str) -> str:
    """What a GM can publish at the start, to prove at the end that the seed never changed."""
    return hashlib.sha256(seed.encode()).hexdigest()


@dataclass(frozen=True)
class Dice:
    seed: str = field(repr=False)
    phase: int
    forced: Mapping[str, str] = field(default_factory=dict)  # by kind of roll, for what-if scenarios

    def pick(self, kind: str, options: Iterable[str]) -> str:
        """One of the options, fixed by the seed, the phase, the kind of roll and the options themselves."""
        choices = sorted(options)
        if self.forced.get(kind) in choices:
            return self.forced[kind]
        event = json.dumps([self.phase, kind, choices]).encode()
        roll = int.from_bytes(hmac.digest(self.seed.encode(), event, "sha256"))
        return choices[roll % len(choices)]
