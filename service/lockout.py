"""Keeping a wrong password from being tried twice, by any game in the folder."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from ..scraper.errors import ForumError, LoginRefused
from ..scraper.forum import Credentials
from .clock import Clock
from .files import locked, write_private

FAILED_LOGINS = "failed-logins.json"
# A login that got no clear answer may still have counted against the account.
_UNANSWERED_ALLOWED = 2
_UNANSWERED_FOR = timedelta(minutes=15)
_ADVICE = "it is not tried again until the login changes, or with `wolfclerk poll --retry-login`"


class _Failure(BaseModel):
    refusal: str | None = None
    unanswered: list[datetime] = []


class _Failures(BaseModel):
    salt: str = Field(default_factory=secrets.token_hex)
    by_login: dict[str, _Failure] = {}


@contextmanager
def login_attempt(
    folder: Path, board: str, credentials: Credentials, clock: Clock, *, insist: bool
) -> Iterator[None]:
    path = folder / FAILED_LOGINS
    with locked(path):
        failures = _Failures()
        with suppress(FileNotFoundError, ValidationError):
            failures = _Failures.model_validate_json(path.read_bytes())
        login = ascii((board, credentials.user, credentials.password)).encode()
        key = hashlib.scrypt(login, salt=failures.salt.encode(), n=2**14, r=8, p=1).hex()
        failure = _Failure() if insist else failures.by_login.get(key, _Failure())
        recent = [time for time in failure.unanswered if clock.now() - time < _UNANSWERED_FOR]
        if failure.refusal:
            raise LoginRefused(f"{failure.refusal}; {_ADVICE}")
        if len(recent) >= _UNANSWERED_ALLOWED:
            raise ForumError("the last logins got no clear answer, so the next one waits a few minutes")
        failures.by_login[key] = _Failure(unanswered=[*recent, clock.now()])
        write_private(path, failures.model_dump_json())  # first, in case this process dies
        try:
            yield
            del failures.by_login[key]
        except LoginRefused as refusal:
            failures.by_login[key] = _Failure(refusal=str(refusal))
            raise LoginRefused(f"{refusal}; {_ADVICE}") from None
        finally:
            write_private(path, failures.model_dump_json())
