"""The games that Wolfclerk can run."""

from .ruleset import Ruleset
from .vampire.rules import Vampire
from .werewolf.rules import Werewolf

RULESETS: dict[str, type[Ruleset]] = {Werewolf.name: Werewolf, Vampire.name: Vampire}
