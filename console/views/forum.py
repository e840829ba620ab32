"""Testing the forum, and giving the game a new login."""

from dataclasses import replace

from flask import g, request
from flask.typing import ResponseReturnValue

from ...service.checking import Finding, check_game
from ...service.game import Game
from ...service.relogin import replace_login
from ..context import game_page, page, typed_login


def _test(game: Game) -> ResponseReturnValue:
    if is_new := "save" in request.form:
        g.game = game = replace(game, file=replace_login(game.file, typed_login()))
    return _draw(game, check_game(game, retry_login="retry" in request.form), is_new=is_new)


def _draw(game: Game, findings: list[Finding], *, is_new: bool = False) -> str:
    return page("forum", findings=findings, is_new=is_new, has_login=bool(game.file.forum.login))


@game_page("/forum", on_post=_test)
def forum(game: Game) -> ResponseReturnValue:
    return _draw(game, [])
