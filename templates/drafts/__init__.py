"""A game's texts, each rendered from its own audience's view."""

from .close import CloseDrafter
from .private import PrivateDrafter
from .public import interim_count

__all__ = ["Drafter", "interim_count"]


class Drafter(CloseDrafter, PrivateDrafter):
    """Drafts every text of one game."""
