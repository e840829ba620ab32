"""Where alarms go, and which were raised."""

from flask.typing import ResponseReturnValue

from ...engine.errors import BadInput
from ...service.alarms.book import read_book
from ...service.alarms.channels import Channels, channels_of
from ...service.alarms.sounding import send_test
from ...service.game import Game
from ..context import done, game_page, page


def _test(game: Game) -> ResponseReturnValue:
    send_test(game)
    return done("The test was sent. See that it arrives.", "alarms")


@game_page("/alarms", on_post=_test, after_the_end=True)
def alarms(game: Game) -> ResponseReturnValue:
    book = read_book(game.file.path)
    try:
        channels, complaints = channels_of(game.file.path.parent), book.complaints
    except BadInput as error:
        channels, complaints = Channels([], []), [str(error)]
    return page(
        "alarms",
        book=book,
        channels=channels,
        complaints=complaints,
        muted=game.file.alarms.mute,
        zone=game.file.schedule.timezone,
    )
