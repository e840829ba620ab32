"""Werewolf as a ruleset."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from ..dice import Dice
from ..errors import nearest
from ..events import GM, PUBLIC
from ..position import Player, Position
from ..ruleset import Ability, Moves, Opening, Outcome, Ruleset, Stage
from . import dawn, steps, victory
from .cycle import DEFAULT_PACK, Cycle, death, living_packs
from .roles import ROLES
from .settings import WerewolfSettings


class Werewolf(Ruleset):
    name = "werewolf"
    roles = tuple(ROLES)
    abilities = MappingProxyType({each.name: each for role in ROLES.values() for each in role.abilities})
    rolls = ("tie", "first_hunt")
    settings_model = WerewolfSettings
    settings: WerewolfSettings

    def __init__(self, settings: Mapping[str, object]) -> None:
        self.settings = WerewolfSettings.model_validate(settings)

    def cast(self, role: str, pack: str | None) -> Player:
        if pack and not ROLES[role].in_pack:
            raise ValueError("this role has no pack")
        if pack in (victory.VILLAGE, victory.DRAW):
            raise ValueError(f'a pack cannot be called "{victory.VILLAGE}" or "{victory.DRAW}"')
        return Player(role, (pack or DEFAULT_PACK) if ROLES[role].in_pack else None)

    def problems(self, position: Position) -> Iterator[tuple[str, str]]:
        packs = living_packs(position)
        if not packs:
            yield "players", "nobody is a werewolf"
        for pack in self.settings.hunt_order:
            if pack not in packs:
                yield "settings.hunt_order", f"no such pack; {nearest(pack, packs)}"

    def first_stage(self, opening: Opening) -> Stage:
        return self.stage(0 if opening == "night" else 1)

    def stage(self, number: int) -> Stage:
        return Stage(number, f"Day {number}" if number else None, f"Night {number}")

    def abilities_of(self, player: Player) -> Sequence[Ability]:
        return ROLES[player.role].abilities

    def remove(self, position: Position, seat: str) -> Outcome:
        return Outcome(position.changed(seat, alive=False), (death(position, seat, "modkilled"),))

    def resolve(self, position: Position, stage: Stage, moves: Moves, dice: Dice) -> Outcome:
        cycle = Cycle(position, moves, self.settings, dice)
        if stage.day:
            for step in steps.DAY:
                step(cycle)
            if side := victory.winner(cycle.position):
                cycle.tell(GM, "won_by_day", side=side)
        at_dusk = cycle.position.living
        for step in steps.NIGHT:
            step(cycle)
        if cycle.position.living == at_dusk:
            cycle.tell(PUBLIC, "quiet_night")  # the same event whatever the cause
        dawn.deliver_findings(cycle)
        dawn.remember_targets(cycle)
        dawn.watch_for_stalemate(cycle, anyone_died=cycle.position.living != position.living)
        victory.check_win(cycle)
        return Outcome(cycle.position, tuple(cycle.events))
