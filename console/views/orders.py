"""Tonight's orders, the true standings, and what the deadline may bring. All of it is private."""

from flask import request
from flask.typing import ResponseReturnValue

from ...engine.phase import Phase
from ...engine.tally import totals
from ...service.game import Game
from ...service.outlook import outlook
from ..context import game_page, page


def _ballots(phase: Phase) -> list[tuple[str, list[str]]]:
    """Each candidate, with their voters."""
    holder, votes = phase.roster.holder, phase.votes
    return [
        (holder(target), [holder(seat) for seat in votes if votes[seat] == target])
        for target, _ in totals(votes)
    ]


@game_page("/orders")
def orders(game: Game) -> ResponseReturnValue:
    phase = game.phase()
    book, restate, holder = phase.order_book, game.restater(phase), phase.roster.holder
    public, true = dict(totals(phase.votes)), dict(totals(phase.preview.ballots.weighed(phase.votes)))
    candidates = [seat for seat in {**true, **public} if seat in phase.roster.living]
    chosen = phase.roster.seat_of(request.args.get("lynch", ""))
    chosen = chosen if chosen in phase.roster.living and phase.stage.day else None
    return page(
        "orders",
        phase=phase,
        holder=holder,
        standing=[(each, restate(each), book.is_grave(each)) for each in book.in_force],
        others=[(each, restate(each)) for each in book.readings if each not in book.in_force],
        owed=[
            (holder(seat), game.drafter().theme.words["abilities"][ability]["name"])
            for seat, ability in book.owed
        ],
        standings=[(seat, public.get(seat, 0), true.get(seat, 0)) for seat in candidates],
        ballots=_ballots(phase) if phase.stage.day and phase.rules.voting.by_message else None,
        chosen=chosen,
        outlook=None if phase.closed else outlook(phase, chosen),
    )
