"""phpBB 3, in prosilver and the themes made from it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, tzinfo

from bs4 import Tag

from ...engine.posts import Post
from ...engine.text import squeeze
from ..adapter import (
    Adapter,
    Conversation,
    InboxPage,
    LoginForm,
    Member,
    Page,
    PageNumber,
    Thread,
    unreadable,
)
from ..document import Document, attribute, number_in, own, text_of
from ..errors import LoginNeeded, PageError
from ..http import resolve
from ..richtext import attachments, rich_text
from ..times import in_sequence, in_utc, offset_in, parse_time, zone_named

_THREAD = re.compile(r"(?P<board>https?://[^?#]+/)viewtopic\.php\?(?:[^#]*&)?t=(?P<id>\d+)")
_POST_ID = re.compile(r"p\d{1,18}$")
_NAME = '.username, .username-coloured, strong a[href*="viewprofile"]'
_QUOTA = re.compile(r"%[^(]*\((\d{1,9})\D+(\d{1,9})")  # how many are stored, and the most
_BUMP = re.compile(r"\s*last bumped", re.I)


class PhpBB3(Adapter):
    engine = "phpbb3"
    # A form sent in the second in which it was made is refused.
    login = LoginForm(
        "ucp.php?mode=login", "form#login", "username", {"autologin": "on", "login": "Login"}, 1.5
    )
    inbox_route = "ucp.php?i=pm&folder=inbox"
    has_conversations = False

    def recognises(self, page: Document) -> bool:
        return page.soup.body is not None and page.soup.body.get("id") == "phpbb"

    def locate(self, url: str) -> Thread | None:
        found = _THREAD.match(url)
        return (
            Thread(found["board"], found["id"], f"{found['board']}viewtopic.php?t={found['id']}")
            if found
            else None
        )

    def page_url(self, url: str, page: PageNumber) -> str:
        start = (page.number - 1) * (page.size or 0)
        # The member's own settings could otherwise reverse the order or hide older posts.
        return url + (f"&start={start}" if start else "") + "&st=0&sk=t&sd=a"

    def compose_route(self, names: Sequence[str], ids: Sequence[str | None], title: str) -> str:
        return "ucp.php?i=pm&mode=compose" + (f"&u={ids[0]}" if len(ids) == 1 and ids[0] else "")

    def is_logged_in(self, page: Document) -> bool:
        return page.soup.select_one('a[href*="mode=logout"]') is not None

    def refusal(self, page: Document) -> PageError:
        if page.soup.select_one(self.login.selector):
            return LoginNeeded()
        if message := text_of(page.soup, "#message p"):
            return PageError(f"this is an error page: {message[:200]}")
        return PageError("this phpBB page has no posts")

    def thread_page(self, page: Document) -> Page:
        boxes = page.soup.find_all("div", class_="post", id=_POST_ID)
        number, last, size = _paging(page, len(boxes))
        first = 1 if number == 1 else size and (number - 1) * size + 1
        # A moderator's page still holds deleted posts.
        shown = [(n, box) for n, box in enumerate(boxes) if "deleted" not in box.get_attribute_list("class")]
        if not boxes:
            raise self.refusal(page)
        times = _post_times(page, [box for _, box in shown])
        posts = []
        for (index, box), time in zip(shown, times, strict=True):
            post_id = str(number_in(own(box, "id")))
            url = page.address and resolve(page.address, f"viewtopic.php?p={post_id}#p{post_id}")
            posts.append(_post(box, post_id, time, url, number=first and first + index))
        return Page(tuple(posts), number, last, size, text_of(page.soup, "h2.topic-title, #page-body h2"))

    def inbox_page(self, page: Document) -> InboxPage:
        if not page.soup.select_one("form#viewfolder, ul.pmlist"):
            raise self.refusal(page)
        # A message that its sender withdrew keeps a row, with no link to it.
        rows = [
            row
            for row in page.soup.select("ul.pmlist li.row")
            if row.select_one('a.topictitle[href*="view"]')
        ]
        rows.sort(key=_message_id)
        times = _local_times(page, [text_of(row, "dt").rpartition("»")[2] for row in rows])
        conversations = []
        for row, time in zip(rows, times, strict=True):
            if time is None:
                raise PageError(
                    "the inbox's times cannot be read; set forum.timezone, and the date format Y-m-d H:i:s P "
                    "in the forum's board preferences"
                )
            sender, message_id = _member(row.select_one(_NAME)), str(_message_id(row))
            url = page.link(f"ucp.php?i=pm&mode=view&f=0&p={message_id}")
            conversations.append(
                Conversation(message_id, url, text_of(row, "a.topictitle"), (sender,), time, time)
            )
        following = attribute(page.soup, '.pagination a[rel="next"], .display-options a.right-box', "href")
        return InboxPage(tuple(reversed(conversations)), following and page.link(following), _is_full(page))

    def conversation_page(self, page: Document, conversation: Conversation) -> Page:
        box = page.soup.select_one(f"div.pm#post-{conversation.id}")
        if box is None:
            raise self.refusal(page)
        readers = tuple(squeeze(name.get_text()) for name in box.select(f"p.author :is({_NAME})"))
        subject = conversation.title
        return Page(
            (_post(box, conversation.id, conversation.latest, conversation.url, None, subject, readers),)
        )


def _post(
    box: Tag,
    post_id: str,
    time: datetime | None,
    url: str | None,
    number: int | None,
    subject: str = "",
    readers: tuple[str, ...] = (),
) -> Post:
    name = box.select_one(f"p.author :is({_NAME})") or box.select_one(f".postprofile dt :is({_NAME}, strong)")
    body = box.select_one("div.content")
    if name is None or body is None:
        raise unreadable("author or text for a post")
    edited = any(not _BUMP.match(notice.get_text()) for notice in box.select("div.notice"))
    attached = box.find(class_="attachbox")
    author, text = _member(name), rich_text(body.decode_contents()) + attachments(str(attached or ""))
    return Post(post_id, author.name, time, text, edited, number, url, author.id, subject, readers)


def _member(name: Tag | None) -> Member:
    if name is None:
        return Member("")
    user_id = re.search(r"[?&]u=(\d+)", own(name, "href") or "")
    return Member(squeeze(name.get_text()), user_id[1] if user_id else None)


def _is_full(page: Document) -> bool:
    quotas = (_QUOTA.search(line.get_text()) for line in page.soup.select(".panel .inner > p"))
    return any(quota and int(quota[1]) >= int(quota[2]) > 0 for quota in quotas)


def _message_id(row: Tag) -> int:
    found = re.search(r"[?&]p=(\d{1,18})", attribute(row, "a.topictitle", "href") or "")
    if not found:
        raise unreadable("id for a message")
    return int(found[1])


def _paging(page: Document, posts_here: int) -> tuple[int, int, int | None]:
    """This page's number, the last page's, and the number of posts to a page."""
    bar = page.soup.select_one(".action-bar .pagination, .topic-actions .pagination") or page.soup.select_one(
        ".pagination"
    )
    if bar is None:
        return 1, 1, None
    number = number_in(text_of(bar, "li.active") or text_of(bar, "strong")) or 1
    labels = (each.get_text().strip() for each in bar.select("a, strong"))
    last = max([number, *(number_in(label) or 1 for label in labels if label.isdecimal())])
    links = [(number_in(each.get_text()), own(each, "href")) for each in bar.select("a:not(:has(strong))")]
    for linked, href in [*links, (number, page.canonical)]:
        if linked and linked > 1 and (start := re.search(r"start=(\d{1,9})", href or "")):
            return number, last, int(start[1]) // (linked - 1)
    if number < last:
        return number, last, posts_here
    total = number_in(bar.find(string=re.compile(r"\d"), recursive=False))
    return number, last, (total - posts_here) // (number - 1) if total and number > 1 else None


def _post_times(page: Document, boxes: list[Tag]) -> list[datetime | None]:
    """From 3.2.9 a post has an exact time. Before that, only text, unless an extension adds one."""
    times: list[datetime | None] = []
    with suppress(ValueError):
        for box in boxes:
            if seconds := number_in(attribute(box, "[data-posttime]", "data-posttime")):
                times.append(datetime.fromtimestamp(seconds, UTC))
            else:
                times.append(
                    in_utc(datetime.fromisoformat(attribute(box, "p.author time", "datetime") or ""), UTC)
                )
        return times
    return _local_times(page, [_printed_time(box) for box in boxes])


def _printed_time(box: Tag) -> str:
    """What follows the author's name, in "by Wren » DATE" or "by Wren on DATE"."""
    line, author = text_of(box, "p.author"), text_of(box, f"p.author :is({_NAME})")
    after_author = line.partition(author)[2] if author else line
    return after_author.rpartition("»")[2].removeprefix(" on")


def _local_times(page: Document, texts: list[str]) -> list[datetime | None]:
    """All the instants, or none: a date format that fails for one cannot be trusted for the rest."""
    with suppress(ValueError):
        times = [parse_time(text) for text in texts]
        zone = _zone(page)
        if zone or all(time.tzinfo for time in times):
            return list(in_sequence(times, zone or UTC))
    return [None] * len(texts)


def _zone(page: Document) -> tzinfo | None:
    """The footer's named zone is the viewer's own. Its offset is only today's, so that comes last."""
    for label in page.soup.select("#page-footer span[title], .linklist span[title]"):
        if offset_in(label.get_text()):
            with suppress(ValueError):
                return zone_named(own(label, "title") or "")
    footer = text_of(page.soup, "#page-footer")
    return page.zone or (None if "DST" in footer else offset_in(footer))
