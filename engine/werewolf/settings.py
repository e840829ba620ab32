"""The points on which Werewolf hosts differ."""

from typing import Annotated

from pydantic import Field

from ..settings import OneOrMany, Settings


class WerewolfSettings(Settings):
    zombie_after: int = Field(default=2, ge=1)
    removal_after: int = Field(default=3, ge=1)
    hunt_order: Annotated[tuple[str, ...], OneOrMany] = ()
