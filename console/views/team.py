"""The GMs who can open this game in the console."""

from flask import g, request
from flask.typing import ResponseReturnValue

from ...engine.errors import BadInput
from ...engine.names import account
from ...service.game import Game
from ..context import done, field, game_page, hall, page


def _change(game: Game) -> ResponseReturnValue:
    users, name, path = hall().users, field("name"), game.file.path
    try:
        if "remove" in request.form:
            if account(name) == account(g.user.name):
                raise ValueError("ask another GM to remove you")
            users.withdraw(name, path)
            return done("They can no longer open this game.", "team")
        if game.roster().seat_of(name):
            raise ValueError("that is the name of a player in this game")
        password = request.form.get("password") or None
        known = users.named(name)
        if known and not (password or known.has_own_password or users.may_see(known, path)):
            raise ValueError("another GM chose their password; they must change it before you add them")
        if known and password:
            raise ValueError("that name is taken; if it is your co-GM's, leave the password empty")
        users.save(name, password=password, is_own_password=False, games=[path])
    except ValueError as error:
        raise BadInput(str(error)) from None
    return done("They can now open this game, and no other of yours.", "team")


@game_page("/team", on_post=_change, after_the_end=True)
def team(game: Game) -> ResponseReturnValue:
    users = hall().users
    return page(
        "team", members=[each.name for each in users.everyone() if users.may_see(each, game.file.path)]
    )
