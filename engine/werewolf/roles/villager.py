"""The villager has a vote and nothing else."""

from ..role import Role

ROLE = Role("villager")
