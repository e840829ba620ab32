"""The Spiritually Attuned sense a scan, and may learn its kind and who made it."""

from collections.abc import Mapping

from ...events import only
from ..card import Act, Card
from ..cycle import Cycle


def _sense(cycle: Cycle, act: Act, odds: Mapping[str, int]) -> None:
    if act.action.is_scan or act.action.name in cycle.settings.also_sensed:
        learns = cycle.weigh("attuned", odds, act.target, act.actor, act.power.key)
        ability = None if learns == "sensed" else act.action.name
        cycle.tell(only(act.target), "sensed", *[act.actor] * (learns == "name"), ability=ability)


def _weakly(cycle: Cycle, act: Act) -> None:
    if not cycle.holds(act.target, STRONGLY_ATTUNED):
        _sense(cycle, act, {"sensed": 4, "kind": 3, "name": 1})


def _strongly(cycle: Cycle, act: Act) -> None:
    _sense(cycle, act, {"sensed": 2, "kind": 1, "name": 1})


ATTUNED = Card("spiritually_attuned", "trait", when_targeted=_weakly)
STRONGLY_ATTUNED = Card("strongly_spiritually_attuned", "trait", when_targeted=_strongly)
