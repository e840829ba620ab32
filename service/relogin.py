"""Giving a game a new password or cookie while it runs."""

import tomlkit

from ..engine.settings import keyword
from ..scraper.forum import Credentials
from .credentials import keep_credentials
from .files import locked, read_toml_text, write_private
from .gamefile import GameFile, read_game_file


def replace_login(file: GameFile, credentials: Credentials) -> GameFile:
    """A login that other games or the environment may share is left alone, and the game gets its own."""
    with locked(file.path):
        name = keep_credentials(credentials, file.path.parent, file.forum.login)
        document = tomlkit.parse(read_toml_text(file.path))
        forum = next(table for key, table in document.items() if keyword(key) == "forum")
        forum[next((key for key in forum if keyword(key) == "login"), "login")] = name
        text = tomlkit.dumps(document)
        changed = read_game_file(file.path, tomlkit.parse(text).unwrap())
        if name != file.forum.login:
            write_private(file.path, text)
    return changed
