"""Backups, the handover and erasing. The page must open even when the game's state will not."""

from http import HTTPStatus
from io import BytesIO

from flask import g, request, send_file
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from ...engine.errors import BadInput, ClerkError, describe
from ...service.backups import CLOSES_KEPT, back_up, backups, restore, scratch_folder
from ...service.forgetting import forget
from ...service.game import Game
from ...service.gamefile import GameFile, load_game_file
from ...service.handover import HANDOVER_ENDING, hand_over
from ...state.notes import Forgotten
from ..context import done, field, game_page, games, hall, own_game, page, plain


@games.route("/backups", methods=["GET", "POST"])
def keeping(game_id: str) -> ResponseReturnValue:
    file = load_game_file(own_game(game_id))
    if request.method != "POST":
        return _draw(file)
    try:
        return done(_act(file), "keeping")
    except ClerkError as error:
        g.error = plain(error)
    return _draw(file), HTTPStatus.BAD_REQUEST


def _act(file: GameFile) -> str:
    if field("do") == "restore":
        chosen = next((each for each in backups(file) if each.path.name == field("backup")), None)
        if chosen is None:
            raise BadInput("that backup is no longer there")
        restore(file, chosen.path, hall().clock)
        return "The backup is restored. What it replaced is now the newest backup."
    with hall().open(file.path) as game:
        if field("do") != "forget":
            back_up(file, game.clock)
            return "The game is backed up."
        if not field("sure"):
            raise BadInput("nothing was erased, as the box was not ticked")
        return " ".join(forget(game))


def _draw(file: GameFile) -> str:
    zone = file.schedule.timezone
    listed = {each.path.name: (each.made.astimezone(zone), each.occasion) for each in backups(file)}
    view = {"backups": listed, "kept": CLOSES_KEPT}
    try:
        with hall().open(file.path) as game:
            g.game = game
            return page(
                "keeping", **view, opens=True, is_over=game.ending(), erased=game.store.note(Forgotten)
            )
    except (ClerkError, ValidationError) as error:
        g.pop("game", None)
        g.setdefault("error", plain(describe(error)))
        return page("keeping", **view, opens=False)


@game_page("/handover", after_the_end=True)
def handover(game: Game) -> ResponseReturnValue:
    with scratch_folder(game.file) as scratch:
        hand_over(game.file, packed := scratch / f"{g.game_id}{HANDOVER_ENDING}")
        return send_file(BytesIO(packed.read_bytes()), as_attachment=True, download_name=packed.name)
