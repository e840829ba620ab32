"""A visit to one forum, as a member or as a guest."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import tzinfo
from http import HTTPStatus
from typing import TypeVar

from .adapter import Adapter, Thread
from .adapters import detect
from .document import Document, attribute, own
from .errors import BotWall, ForumError, LoginNeeded, LoginRefused, PageError
from .http import Client, same_site

_Read = TypeVar("_Read")


@dataclass(frozen=True)
class Credentials:
    user: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)
    cookie: str | None = field(default=None, repr=False)  # a whole Cookie header


def fetch_page(
    client: Client, url: str, zone: tzinfo | None = None, form: dict[str, str] | None = None
) -> tuple[Adapter, Document]:
    reply = client.fetch(url, form)
    try:
        page = Document.parse(reply.content, reply.url, zone, reply.charset)
        adapter = detect(page)
    except PageError as error:
        if isinstance(error, BotWall) or reply.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            raise PageError(f"{error} (HTTP {reply.status})") from None
    else:
        if reply.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return adapter, page
    raise ForumError(f"the forum answered with HTTP {reply.status}")


class Forum:
    def __init__(
        self,
        client: Client,
        adapter: Adapter,
        thread: Thread,
        credentials: Credentials,
        zone: tzinfo | None = None,
    ) -> None:
        self.adapter = adapter
        self.thread = thread
        self._client = client
        self._credentials = credentials
        self._zone = zone
        self._may_log_in = bool(credentials.password)
        self._if_still_out: ForumError | None = None
        if credentials.cookie:
            client.add_cookie_header(credentials.cookie, thread.url)

    def read(self, url: str, parse: Callable[[Document], _Read]) -> _Read:
        """Logs in when the forum asks for it, and at most once in a visit."""
        if not same_site(self.thread.url, url):
            raise ForumError("the forum links to another site; is forum.thread its present address?")
        try:
            return parse(self._fetch(url))
        except LoginNeeded:
            if self._may_log_in:
                self.log_in()
                return self.read(url, parse)
            if self._if_still_out:
                raise self._if_still_out from None
            if self._credentials.cookie:
                raise ForumError("the pasted cookie no longer logs in; paste a fresh one") from None
            raise

    def log_in(self) -> None:
        self._may_log_in = False
        login = self.adapter.login
        page = self._fetch(self.thread.board + login.route)
        form = page.soup.select_one(login.selector)
        if form is None:
            raise ForumError("the login page has no password form; paste a cookie instead")
        action = page.link(own(form, "action") or "")
        if not same_site(page.url or "", action) or not same_site(self.thread.url, action):
            raise ForumError("the login form leads to another site; paste a cookie instead")
        fields = {
            own(each, "name") or "": own(each, "value") or ""
            for each in form.select('input[type="hidden"][name]')
        }
        fields |= login.extra_fields
        fields |= {
            login.user_field: self._credentials.user or "",
            "password": self._credentials.password or "",
        }
        self._client.sleep(login.least_age)
        try:
            answer = self._fetch(action, fields)
        except PageError:
            # Some sites land on a portal of their own, so the next page has to tell.
            self._if_still_out = LoginRefused("the forum gave an unknown page in answer to the login")
            return
        if not self.adapter.is_logged_in(answer):
            if attribute(answer.soup, "html", "data-template") == "login_two_step":
                raise LoginRefused("the account uses two-step login; paste a cookie instead")
            raise LoginRefused("the forum refused the user name or password, or wants a captcha")
        self._if_still_out = ForumError("the login did not last")

    def _fetch(self, url: str, form: dict[str, str] | None = None) -> Document:
        return fetch_page(self._client, url, self._zone, form)[1]
