"""Public drafts, as the pages show them."""

from ...service.game import Game


def parts_of(game: Game, text: str) -> list[str]:
    """A post that is too long for the forum comes in parts."""
    return game.drafter().dialect.split(text)
