"""A login that lasts from one poll to the next, and a wrong password that is not tried twice."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

from pydantic import BaseModel, Field, ValidationError

from ..scraper.errors import LoginRefused
from ..scraper.forum import Credentials, Forum
from ..scraper.http import Client
from .clock import Clock
from .credentials import load_credentials
from .files import write_private
from .gamefile import GameFile


class _Cookie(BaseModel):
    name: str
    value: str
    domain: str
    path: str
    secure: bool


class _Saved(BaseModel):
    salt: str = Field(default_factory=secrets.token_hex)
    fingerprint: str = ""  # of the login that the rest belongs to
    cookies: list[_Cookie] = []
    refusal: str | None = None


class Session:
    def __init__(self, file: GameFile, client: Client, credentials: Credentials, saved: _Saved) -> None:
        self._saved = saved
        self._is_fresh = bool(credentials.password) and not (saved.cookies or credentials.cookie)
        usable = replace(credentials, password=None) if saved.refusal else credentials
        self.forum = Forum(client, file.adapter, file.thread, usable, file.forum.timezone)
        for cookie in saved.cookies:
            client.cookies.set(**cookie.model_dump())

    def enter(self) -> None:
        """Logs in, unless there is a session or a cookie to try first."""
        if self._saved.refusal:
            raise LoginRefused(self._saved.refusal)
        if self._is_fresh:
            self.forum.log_in()

    @contextmanager
    def remembering_refusal(self) -> Iterator[None]:
        try:
            yield
        except LoginRefused as refusal:
            self._saved.refusal = str(refusal)
            advice = "it is not tried again until the login changes, or with `wolfclerk poll --retry-login`"
            raise LoginRefused(f"{refusal}; {advice}") from None


@contextmanager
def open_session(file: GameFile, clock: Clock, *, retry_login: bool = False) -> Iterator[Session]:
    credentials = load_credentials(file.forum.login, file.path.parent, f"{file.path}: forum.login")
    saved = _load(file, credentials) if file.forum.login else _Saved()
    if retry_login:
        saved.refusal = None
    with closing(Client(file.forum.delay, clock.sleep)) as client:
        try:
            yield Session(file, client, credentials, saved)
        finally:
            if file.forum.login:
                # Only what the forum issued: a pasted cookie stays where the GM put it.
                saved.cookies = [
                    _Cookie.model_validate(cookie, from_attributes=True)
                    for cookie in client.cookies
                    if cookie.value and f"{cookie.name}={cookie.value}" not in (credentials.cookie or "")
                ]
                write_private(file.beside(".session"), saved.model_dump_json())


def _load(file: GameFile, credentials: Credentials) -> _Saved:
    saved = _Saved()
    with suppress(FileNotFoundError, ValidationError):
        saved = _Saved.model_validate_json(file.beside(".session").read_bytes())
    login = repr((file.thread.board, credentials.user, credentials.password, credentials.cookie))
    fingerprint = hashlib.scrypt(login.encode(), salt=saved.salt.encode(), n=2**13, r=8, p=1).hex()
    return saved if saved.fingerprint == fingerprint else _Saved(salt=saved.salt, fingerprint=fingerprint)
