"""Private messages, one at a time."""

from collections.abc import Iterable
from functools import partial

from flask import request
from flask.typing import ResponseReturnValue

from ...service.game import Game
from ...service.outbox import Letter, compose_url, mark_sent, outbox
from ..context import Stale, done, field, game_page, page, stamp
from .posts import parts_of

_URGENT = ("task", "warning", "nudge")  # each needs an answer in time
_REDRAFTED = "That message has been redrafted, or is no longer needed. Choose one from the list."


def _handle(game: Game, letter: Letter) -> str:
    """Links are logged, and a letter's own key could be matched against guesses at its text."""
    return stamp(game.seed, letter.key)


def _find(game: Game, letters: Iterable[Letter], handle: str) -> Letter | None:
    return next((each for each in letters if _handle(game, each) == handle), None) if handle else None


def _tick(game: Game) -> ResponseReturnValue:
    letter, is_sent = _find(game, outbox(game), field("letter")), field("sent") == "yes"
    if letter is None:
        raise Stale(_REDRAFTED)
    mark_sent(game, letter.key, sent=is_sent)
    return done("Ticked as sent." if is_sent else "The tick is removed.", "messages")


@game_page("/messages", on_post=_tick, after_the_end=True)
def messages(game: Game) -> ResponseReturnValue:
    """Only one text is ever on the screen, so that it cannot be pasted to the wrong player."""
    letters, asked = outbox(game), request.values.get("letter", "")
    waiting = [each for each in letters if each.is_due]
    waiting.sort(key=lambda each: each.message.kind not in _URGENT)
    opened = _find(game, letters, asked) if asked else next(iter(waiting), None)
    return page(
        "messages",
        error=_REDRAFTED if asked and not opened else None,
        handle=partial(_handle, game),
        waiting=waiting,
        receipts=[each for each in letters if not (each.is_due or each.is_held or each.sent)],
        held=[each for each in letters if each.is_held and not each.sent],
        sent=[each for each in letters if each.sent],
        opened=opened,
        texts=opened and parts_of(game, opened.message.text),
        compose=opened and compose_url(game, opened.names),
    )
