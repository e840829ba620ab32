"""Text that was written for a terminal, as it should read in a browser."""

import re
from collections.abc import Iterable
from pathlib import Path

from .correction_forms import CORRECTIONS

_POINTER = re.compile(r"; see `wolfclerk .*")
_COMMAND = re.compile(r"`wolfclerk (\w+)[^`]*`")
_OPTION = re.compile(r"^--[\w-]+: ")
_GAME_FILE = re.compile(r"^[^:\n]+\.toml: ", re.M)
_KINDS = {"sub": "sub", "absent": "absence", "extend": "deadline", "set": "setting", "order": "order"}
_PLACES = {
    "tasks": "the tasks above",
    "paste": "“Paste pages” under Today",
    "poll": "“Try the login again” under Today",
    **{command: f"“{CORRECTIONS[kind].title}” under Correct" for command, kind in _KINDS.items()},
}


def without_commands(text: str) -> str:
    """Each command gives way to the place in the console that does the same."""
    return _COMMAND.sub(lambda command: _PLACES.get(command[1], "a correction"), text)


def as_sentence(cause: object, folders: Iterable[Path]) -> str:
    """A file in one of the folders is named without its path, and the game's own is not named."""
    text = str(cause)
    for folder in sorted({form for each in folders for form in (each, each.resolve())}, reverse=True):
        text = re.sub(rf"(?<!\S){re.escape(str(folder))}/", "", text)
    text = without_commands(_OPTION.sub("", _GAME_FILE.sub("", _POINTER.sub("", text))))
    is_prose = text.partition(" ")[0].isalpha()  # and not a file's name or a key
    return (text[:1].upper() + text[1:] if is_prose else text) + ("" if text.endswith((".", "?")) else ".")
