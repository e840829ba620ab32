"""The seer learns each night whether one player is a werewolf."""

from ...ruleset import Ability
from ..cycle import Cycle
from ..role import Role
from . import villager, werewolf

SCAN = Ability("scan", ("seer scan", "scan", "see", "check", "investigate", "inspect", "peek"))
ROLE = Role("seer", (SCAN,))


def scan(cycle: Cycle) -> None:
    for seer, target in cycle.acts(SCAN):
        role = cycle.position.players[target].role
        cycle.learn(seer, target, role if role == werewolf.ROLE.name else villager.ROLE.name)
