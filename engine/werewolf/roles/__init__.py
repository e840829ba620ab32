"""One file for each role."""

from . import guardian_angel, seer, villager, werewolf

ROLES = {role.name: role for role in (villager.ROLE, werewolf.ROLE, seer.ROLE, guardian_angel.ROLE)}
