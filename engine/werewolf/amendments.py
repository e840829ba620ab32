"""The GM's changes to a player."""

from collections.abc import Callable

from ..decisions import Override
from ..errors import nearest
from ..events import PUBLIC, Event
from ..position import Position
from ..ruleset import Outcome, Part
from ..settings import keyword
from .attacks import death
from .roles.apprentice import APPRENTICE, MASTERS, bound, recast
from .rulebook import AWARE, MASTER, MODKILLED, RIVAL, Rulebook
from .setup import cast


def amend(book: Rulebook, position: Position, change: Override) -> Outcome:
    seat = change.seat or ""
    player = position.players[seat]
    if change.what == "modkill":
        if not player.alive:
            raise ValueError("that player is dead")
        position = position.changed(seat, alive=False).noted(seat, MODKILLED, seat)
        return Outcome(position, (death(book, player, "modkilled", seat),))
    if change.what == "revive":
        if player.alive:
            raise ValueError("that player is alive")
        return Outcome(position.changed(seat, alive=True), (Event("revived", PUBLIC, (seat,)),))
    return Outcome(_CHANGES[change.what](book, position, seat, *change.values))


def _role(book: Rulebook, position: Position, seat: str, role: str, pack: str) -> Position:
    return recast(position, seat, role, cast(book, Part(role, pack or None)).pack)


def _give(book: Rulebook, position: Position, seat: str, trait: str, other: str = "") -> Position:
    player = position.players[seat]
    if trait in (MASTER, RIVAL):
        return _link(position, seat, trait, other)
    traits = [name for name, card in book.cards.items() if card.kind == "trait" and card.dealt]
    if trait not in traits:
        raise ValueError(f"unknown trait; {nearest(trait, traits)}")
    if trait in player.traits:
        raise ValueError("the player has that trait")
    charges = {key: left for key, left in player.charges.items() if not key.startswith(f"{trait}:")}
    held = {power.ability.name for power in book.powers(player)}
    past = {ability: uses for ability, uses in player.past.items() if ability in held}
    return position.changed(seat, traits=(*player.traits, trait), charges=charges, past=past)


def _link(position: Position, seat: str, link: str, other: str) -> Position:
    if other in ("", seat):
        raise ValueError(f"name the {link} too")
    if link == MASTER:
        if position.players[seat].role != APPRENTICE.name or position.players[other].role not in MASTERS:
            raise ValueError("that needs an apprentice, and a seer, a priest or a sorcerer")
        return bound(position, seat, other, position.players[other].role)
    for one, rival in ((seat, other), (other, seat)):
        if RIVAL in (traits := position.players[one].traits):
            raise ValueError("one of them has a rival")
        position = position.changed(one, traits=(*traits, RIVAL)).noted(one, RIVAL, rival)
    return position


def _take(book: Rulebook, position: Position, seat: str, trait: str) -> Position:
    player = position.players[seat]
    if trait not in player.traits:
        raise ValueError(f"the player has no such trait; {nearest(trait, player.traits)}")
    for loser in (seat, *(player.note(RIVAL) if trait == RIVAL else ())):
        kept = tuple(name for name in position.players[loser].traits if name != trait)
        position = position.changed(loser, traits=kept).noted(loser, trait)
    return position.noted(seat, AWARE, *(name for name in player.note(AWARE) if name != trait))


def _charges(book: Rulebook, position: Position, seat: str, name: str, number: str) -> Position:
    player = position.players[seat]
    limited = [power for power in book.powers(player) if power.left is not None]
    chosen = [power for power in limited if keyword(name) in (power.card, power.ability.name)]
    if len(chosen) != 1:
        names = [each for power in limited for each in (power.card, power.ability.name)]
        raise ValueError(f"name one ability that has limited uses; choose from: {', '.join(names) or 'none'}")
    return position.changed(seat, charges={**player.charges, chosen[0].key: _count(number)})


def _misses(book: Rulebook, position: Position, seat: str, number: str) -> Position:
    misses = _count(number)
    return position.changed(seat, misses=misses, zombie=misses >= book.settings.zombie_after)


def _count(number: str) -> int:
    if not number.isdecimal():
        raise ValueError("needs a whole number, 0 or more")
    return int(number)


_CHANGES: dict[str, Callable[..., Position]] = {
    "role": _role,
    "give": _give,
    "take": _take,
    "charges": _charges,
    "misses": _misses,
}
