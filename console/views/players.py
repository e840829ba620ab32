"""Every seat with its cards, and each player's votes."""

from flask import request
from flask.typing import ResponseReturnValue

from ...engine.errors import BadInput
from ...service import history
from ...service.game import Game
from ...service.wording import deed
from ..context import game_page, page, plain
from .posts import parts_of


@game_page("/players", after_the_end=True)
def players(game: Game) -> ResponseReturnValue:
    ending, roster = game.ending(), game.roster()
    position = ending.position if ending else game.phase().position
    seat = roster.seat_of(request.args.get("player", ""))
    return page(
        "players",
        position=position,
        holder=roster.holder,
        cards=game.drafter().theme.words["cards"],
        beside=game.rules().beside_the_role,
        seat=seat,
        days=[day for day in history.days(game) if seat in day.votes] if seat else [],
        open_phase=None if ending else game.timing().stage.number,
        deed=lambda reading: deed(reading, roster, None),
        reserves=history.reserves(game),
    )


@game_page("/count", after_the_end=True)
def count(game: Game) -> ResponseReturnValue:
    number = request.args.get("post", type=int)
    try:
        text = history.count_as_of(game, min(abs(number), 10**9)) if number else None
    except BadInput as error:
        return page("count", texts=None, error=plain(error))
    return page("count", texts=text and parts_of(game, text))
