"""Errors whose message is written for the GM."""

from collections.abc import Iterable
from difflib import get_close_matches


class ClerkError(Exception):
    """A failure that is reported by its message alone."""


class BadInput(ClerkError):
    """A file or an argument is wrong. The message names the place and the cause."""


def describe(error: Exception) -> str:
    """An unforeseen error is told by its type alone, since its text could hold a secret."""
    if isinstance(error, OSError):
        return f"{error.filename or 'the system'}: {error.strerror}"
    return str(error) if isinstance(error, ClerkError) else f"a fault in Wolfclerk ({type(error).__name__})"


def nearest(wrong: str, valid: Iterable[str]) -> str:
    """A hint at what was meant. It never repeats `wrong`, which may be a misplaced secret."""
    choices = {choice.casefold(): choice for choice in valid}
    if close := get_close_matches(wrong.casefold(), choices, n=1):
        return f'did you mean "{choices[close[0]]}"?'
    return f"choose from: {', '.join(choices.values())}" if choices else "there are none to choose from"
