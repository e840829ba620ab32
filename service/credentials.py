"""A forum login, from the environment or a private file."""

import os
import re
import stat
from pathlib import Path

from ..engine.errors import BadInput
from ..scraper.forum import Credentials
from .files import MEGABYTE, decode, read_bytes

SECRETS_FILE = "secrets.env"
_PARTS = ("USER", "PASSWORD", "COOKIE")
_COMMENT = re.compile(r"\s+#.*")
_QUOTED = re.compile(rf"[\"'“‘](.*?)[\"'”’](?:{_COMMENT.pattern})?")


def load_credentials(login: str | None, folder: Path, place: str) -> Credentials:
    """The environment wins over the file. `place` is where the login's name was given."""
    if login is None:
        return Credentials()
    values = {
        **_read_secrets(folder / SECRETS_FILE),
        **{key: value for key, value in os.environ.items() if value},
    }
    user, password, cookie = (values.get(f"{login}_{part}") or None for part in _PARTS)
    if not (cookie or (user and password)):
        # The login's name is not repeated, in case a password was typed in its place.
        raise BadInput(
            f"{place}: nothing is set under that name; set NAME_USER with NAME_PASSWORD, or NAME_COOKIE, "
            f"in the environment or in {folder / SECRETS_FILE}"
        )
    if cookie and not ("=" in cookie and cookie.strip().isascii() and cookie.strip().isprintable()):
        raise BadInput(
            f"{place}: the cookie must be a whole Cookie header on one line, like: name=value; other=value"
        )
    return Credentials(user and user.strip(), password if user else None, cookie)


def _read_secrets(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    if os.name == "posix" and path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        raise BadInput(f"{path}: other users can read it; run: chmod 600 {path}")
    values = {}
    for number, line in enumerate(decode(read_bytes(path, MEGABYTE)).split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            key, equals, value = line.partition("=")
            if not equals:
                raise BadInput(f"{path}: line {number}: expected NAME=value")
            values[key.strip().removeprefix("export ").strip().upper()] = _unquoted(value.strip())
    return values


def _unquoted(value: str) -> str:
    quoted = _QUOTED.fullmatch(value)
    return quoted[1] if quoted else _COMMENT.sub("", value)
