"""What is settled once the night's acts are done."""

from dataclasses import replace

from ..abilities import BORROWED
from ..events import GM, Event, only
from .attacks import kill
from .cycle import Cycle
from .day import VOTED
from .rulebook import CLAIM, MODKILLED, SIDE_CHANGES


def overrides(cycle: Cycle) -> None:
    for override in cycle.moves.overrides:
        if override.what == "kill" and override.seat:
            kill(cycle, override.seat, "killed")


def deliver(cycle: Cycle) -> None:
    """Nothing goes to the dead, or to someone whose results the GM has replaced."""
    silenced = {each.seat for each in cycle.moves.overrides if each.what == "silence"}
    if not cycle.settings.results_to_dead:
        silenced |= cycle.position.dead
    events: list[Event] = []
    withheld: list[str] = []
    for event in cycle.events:
        if event.audience.scope != "seats":
            events.append(event)
            continue
        withheld += (seat for seat in event.audience.seats if seat in silenced)
        if recipients := [seat for seat in event.audience.seats if seat not in silenced]:
            events.append(replace(event, audience=only(*recipients)))
    cycle.events = events
    for seat in cycle.in_order(withheld):
        cycle.tell(GM, "withheld", seat, alive=cycle.is_alive(seat))
    for override in cycle.moves.overrides:
        if override.what == "tell" and override.seat:
            cycle.tell(only(override.seat), "message", text=override.values[0])


def remember(cycle: Cycle) -> None:
    """Keeps what tomorrow's limits need, and ends what lasted one deadline."""
    if changes := cycle.changed_sides():
        cycle.count(SIDE_CHANGES, cycle.position.counters.get(SIDE_CHANGES, 0) + changes)
    votes = cycle.ballots.cast(cycle.moves.votes)
    players = {}
    for seat, player in cycle.position.players.items():
        vote = votes.get(seat)
        notes = {key: note for key, note in player.notes.items() if key not in (CLAIM, MODKILLED, VOTED)}
        players[seat] = replace(
            player,
            last_targets={act.power.key: act.target for act in cycle.done if act.actor == seat},
            charges={key: left for key, left in player.charges.items() if not key.startswith(BORROWED)},
            notes={**notes, VOTED: (vote,)} if vote else notes,
        )
    cycle.position = replace(cycle.position, players=players)


STEPS = {"overrides": overrides}
