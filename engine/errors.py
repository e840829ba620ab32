"""Errors whose message is written for the GM."""

from collections.abc import Iterable
from difflib import get_close_matches


class ClerkError(Exception):
    """A failure that is reported by its message alone."""


class BadInput(ClerkError):
    """A file or an argument is wrong. The message names the place and the cause."""


def nearest(wrong: str, valid: Iterable[str]) -> str:
    """A hint at what was meant. It never repeats `wrong`, which may be a misplaced secret."""
    choices = {choice.casefold(): choice for choice in valid}
    if close := get_close_matches(wrong.casefold(), choices, n=1):
        return f'did you mean "{choices[close[0]]}"?'
    return f"choose from: {', '.join(choices.values())}" if choices else "there are none to choose from"
