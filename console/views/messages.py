"""Private messages, one at a time."""

from flask import request
from flask.typing import ResponseReturnValue

from ...service.game import Game
from ...service.outbox import compose_url, mark_sent, outbox
from ..context import Stale, done, field, game_page, page
from .posts import parts_of

_URGENT = ("task", "warning", "nudge")  # each needs an answer in time


def _tick(game: Game) -> ResponseReturnValue:
    if all(letter.key != field("key") for letter in outbox(game)):
        raise Stale(
            "That message has been redrafted since you opened it. Check the new text before you send it"
        )
    is_sent = field("sent") == "yes"
    mark_sent(game, field("key"), sent=is_sent)
    return done("Ticked as sent." if is_sent else "The tick is removed.", "messages")


@game_page("/messages", on_post=_tick, after_the_end=True)
def messages(game: Game) -> ResponseReturnValue:
    """Only one text is ever on the screen, so that it cannot be pasted to the wrong player."""
    letters = outbox(game)
    waiting = [each for each in letters if each.is_due]
    waiting.sort(key=lambda each: each.message.kind not in _URGENT)
    opened = next(
        (each for each in letters if each.key == request.args.get("open")), next(iter(waiting), None)
    )
    return page(
        "messages",
        waiting=waiting,
        receipts=[each for each in letters if not (each.is_due or each.is_held or each.sent)],
        held=[each for each in letters if each.is_held and not each.sent],
        sent=[each for each in letters if each.sent],
        opened=opened,
        texts=opened and parts_of(game, opened.message.text),
        compose=opened and compose_url(game, opened.names),
    )
