"""Pages and threads read with no game: from a saved file or an address."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from ..engine.errors import BadInput
from ..scraper.adapter import Adapter, Page
from ..scraper.adapters import detect
from ..scraper.document import Document
from ..scraper.errors import ForumError, LoginNeeded, PageError
from ..scraper.forum import Forum, fetch_page
from ..scraper.http import MAX_PAGE_BYTES, Client, same_site
from .credentials import load_credentials
from .files import read_bytes
from .gamefile import check_address


@dataclass(frozen=True)
class Access:
    """How to read a source."""

    zone: tzinfo | None = None
    login: str | None = None
    delay: float = 1.0


@dataclass(frozen=True)
class Seen:
    adapter: Adapter
    page: Page
    thread_id: str | None


def is_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def read_source(source: str, access: Access) -> Seen:
    if not is_address(source):
        return read_saved(Path(source), read_bytes(Path(source), MAX_PAGE_BYTES), access)
    with visit(source, access) as (forum, page):
        return Seen(forum.adapter, page, forum.thread.id)


def read_saved(path: Path, content: bytes, access: Access) -> Seen:
    if len(content) > MAX_PAGE_BYTES:
        raise BadInput(f"{path}: larger than {MAX_PAGE_BYTES // 1_000_000} MB")
    with _naming(path):
        document = Document.parse(content, zone=access.zone)
        adapter = detect(document)
        thread = adapter.locate(document.address or "")
        return Seen(adapter, adapter.thread_page(document), thread.id if thread else None)


@contextmanager
def visit(url: str, access: Access) -> Iterator[tuple[Forum, Page]]:
    """The forum behind an address, and the page at it. A link to one post leads to its thread."""
    try:
        check_address(url)
    except ValueError as error:
        raise BadInput(str(error)) from None
    credentials = load_credentials(access.login, Path.cwd(), "--login")
    with _naming(url.partition("sid=")[0]), closing(Client(access.delay)) as client:
        if credentials.cookie:
            client.add_cookie_header(credentials.cookie, url)
        adapter, document = fetch_page(client, url, access.zone)
        addresses = (document.url, document.canonical, url)
        thread = next(filter(None, (adapter.locate(address or "") for address in addresses)), None)
        if thread is None:
            adapter.thread_page(document)  # names the page for what it is, if it has no posts
            raise PageError("the page does not give its thread's address")
        if not same_site(url, thread.url) and access.login:
            raise PageError("it leads to another site, to which the login is not sent")
        forum = Forum(client, adapter, thread, credentials, access.zone)
        try:
            page = adapter.thread_page(document)
        except LoginNeeded:
            page = forum.read(url, adapter.thread_page)
        yield forum, page


@contextmanager
def _naming(source: object) -> Iterator[None]:
    """The wrong page is the caller's mistake. A forum that cannot be reached is not."""
    try:
        yield
    except PageError as error:
        raise BadInput(f"{source}: {error}") from None
    except ForumError as error:
        raise ForumError(f"{source}: {error}") from None
