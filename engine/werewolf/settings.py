"""The points on which Werewolf hosts differ."""

from pydantic import Field

from ..settings import Settings


class WerewolfSettings(Settings):
    zombie_after: int = Field(default=2, ge=1)
    removal_after: int = Field(default=3, ge=1)
    hunt_order: tuple[str, ...] = ()
