"""What a role declares."""

from dataclasses import dataclass

from ..ruleset import Ability


@dataclass(frozen=True)
class Role:
    name: str
    abilities: tuple[Ability, ...] = ()
    in_pack: bool = False
