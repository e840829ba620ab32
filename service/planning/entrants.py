"""The roster of a plan."""

from collections.abc import Iterable

from ...engine.names import account
from ...engine.pasted import pasted_players
from ...engine.signups import SignUp, Stance
from ..cast import MOST_PLAYERS, refuse_shared_names
from ..validation import clean_name
from .faults import Faults, refusal
from .plan import Entrant, Plan

_LONGEST_PASTE = 20_000  # characters


def add_sign_ups(plan: Plan, sign_ups: Iterable[SignUp]) -> None:
    """The GM's changes to an entrant hold until that person says something new."""
    entrants = {account(each.name): each for each in plan.entrants}
    for each in sign_ups:
        known = entrants.get(account(each.name))
        if known and (each.stance is Stance.UNSTATED or known.said == each.said):
            continue
        entrants[account(each.name)] = Entrant(
            name=each.name,
            aliases=[each.alias] if each.alias else [],
            plays=each.stance is Stance.IN,
            stance=each.stance,
            said=each.said,
        )
    plan.entrants = list(entrants.values())


def add_pasted(plan: Plan, text: str, *, alone: bool) -> None:
    """`alone` leaves out everyone who is not on the list."""
    if len(text) > _LONGEST_PASTE:
        raise refusal("pasted", f"the list cannot be longer than {_LONGEST_PASTE:,} characters")
    pasted = list(pasted_players(text))
    known = {account(each.name): each for each in plan.entrants}
    if pasted and alone:
        for each in plan.entrants:
            each.plays = False
    for name, alias in pasted:
        if account(name) not in known:
            plan.entrants.append(known.setdefault(account(name), Entrant(name=name)))
        entrant = known[account(name)]
        entrant.plays = True
        entrant.aliases = list(dict.fromkeys(filter(None, (*entrant.aliases, alias))))


def check_roster(plan: Plan) -> None:
    faults = Faults()
    if not 0 < len(plan.players) <= MOST_PLAYERS:
        faults.add("players", f"tick or paste 1 to {MOST_PLAYERS} players")
    if not plan.gms:
        faults.add("GMs", "needs at least one name")
    for name in plan.gms:
        _check_name(name, "GMs", faults)
    for player in plan.players:
        for name in (player.name, *player.aliases):
            _check_name(name, f"players.{player.name}", faults)
        if account(player.name) in map(account, plan.gms):
            faults.add(f"players.{player.name}", "is also a GM")
    refuse_shared_names(plan.seats, faults)
    faults.refuse_any()


def _check_name(name: str, place: str, faults: Faults) -> None:
    try:
        clean_name(name)
    except ValueError as error:
        faults.add(place, str(error))
