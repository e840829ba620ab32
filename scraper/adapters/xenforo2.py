"""XenForo 2.1 to 2.3."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import urlencode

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
from ..richtext import attachments, rich_text

_THREAD = r"(?P<board>https?://[^?#]+?/(?:index\.php\?)?){route}(?P<id>\d+)(?=$|[/?#&])"
# Sites may rename the route; then only a name and a dot before the id mark a thread.
_ROUTES = (r"threads/(?:[^/?#]*\.)?", r"(?!forums/|members/)[\w-]+/[^/?#]*\.")
_CONVERSATION = re.compile(r"(.*[./](\d+))/(?:unread|latest)?/?$")
_FIRST_POST_TIME = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_NOT_THE_HEADER = ["message-lastEdit", "message-userContent", "message-user", "message-signature"]


class XenForo2(Adapter):
    engine = "xenforo2"
    login = LoginForm(
        "login/",
        'form:has(input[name="login"]):has(input[name="password"])',
        "login",
        {"remember": "1"},
        second_step='html[data-template="login_two_step"]',
    )
    inbox_route = "conversations/"  # 2.3 redirects this to direct-messages/
    has_conversations = True

    def recognises(self, page: Document) -> bool:
        return _html(page, "id") == "XF"

    def locate(self, url: str) -> Thread | None:
        found = next(filter(None, (re.match(_THREAD.format(route=each), url) for each in _ROUTES)), None)
        return Thread(found["board"], found["id"], f"{found[0]}/") if found else None

    def page_url(self, url: str, page: PageNumber) -> str:
        return f"{url}page-{page.number}" if page.number > 1 else url

    def compose_route(self, names: Sequence[str], ids: Sequence[str | None], title: str) -> str:
        return "conversations/add?" + urlencode({"to": ",".join(names), "title": title})

    def is_logged_in(self, page: Document) -> bool:
        return _html(page, "data-logged-in") == "true"

    def refusal(self, page: Document) -> PageError:
        template = _html(page, "data-template") or ""
        if template.startswith("login"):
            return LoginNeeded()
        if template == "error":
            return PageError(
                f"this is an error page: {text_of(page.soup, '.p-body-pageContent .blockMessage')[:200]}"
            )
        return PageError("this XenForo page has no posts")

    def thread_page(self, page: Document) -> Page:
        thread = self.locate(page.address or "")
        posts: list[Post] = []
        for article in page.soup.select('article.js-post[data-content^="post-"]'):
            post = _post(
                article, own(article, "data-content"), _time(article) or _first_post_time(page, posts)
            )
            labels = (link.get_text().strip() for link in article.select(".message-attribution-opposite a"))
            number = next((number_in(label) for label in labels if label.startswith("#")), None)
            posts.append(
                replace(post, number=number, url=f"{thread.board}posts/{post.id}/" if thread else None)
            )
        return self._page(page, posts)

    def inbox_page(self, page: Document) -> InboxPage:
        rows = page.soup.select(".structItem--conversation")
        if not rows and _html(page, "data-template") != "conversation_list":
            raise self.refusal(page)
        following = attribute(page.soup, "a.pageNav-jump--next", "href")
        return InboxPage(tuple(_conversation(page, row) for row in rows), following and page.link(following))

    def conversation_page(self, page: Document, conversation: Conversation) -> Page:
        messages: list[Post] = []
        for article in page.soup.select("article.message--conversationMessage"):
            label = attribute(article, '[data-lb-id^="message-"]', "data-lb-id")
            message = _post(
                article, label or attribute(article, '[id^="convMessage-"]', "id"), _time(article)
            )
            messages.append(replace(message, url=f"{conversation.url}#convMessage-{message.id}"))
        read = self._page(page, messages)
        if read.number > 1:
            return read
        return replace(read, posts=(replace(messages[0], subject=conversation.title), *messages[1:]))

    def _page(self, page: Document, posts: list[Post]) -> Page:
        if not posts:
            raise self.refusal(page)
        number = number_in(text_of(page.soup, ".pageNav-page--current")) or 1
        listed = (
            number_in(item.get_text()) or 1
            for item in page.soup.select(".pageNav-page:not(.pageNav-page--skip)")
        )
        has_next = page.soup.select_one('head link[rel="next"]') is not None
        return Page(tuple(posts), number, max(number + has_next, *listed, 1), title=text_of(page.soup, "h1"))


def _html(page: Document, name: str) -> str | None:
    return own(page.soup.html, name) if page.soup.html else None


def _post(article: Tag, label: str | None, time: datetime | None) -> Post:
    post_id, author = number_in(label), own(article, "data-author")
    body = article.select_one(".message-body .bbWrapper") or article.select_one(".message-body")
    if post_id is None or not author or body is None or time is None:
        raise unreadable("id, author, time or text for a post")
    attached = article.find(class_="message-attachments")
    return Post(
        id=str(post_id),
        author=squeeze(author),
        time=time,
        body=rich_text(body.decode_contents()) + attachments(str(attached or "")),
        edited=article.select_one(".message-lastEdit") is not None,
        author_id=_member(attribute(article, ".message-name [data-user-id]", "data-user-id")),
    )


def _member(user_id: str | None) -> str | None:
    return None if user_id == "0" else user_id  # every guest and deleted member is 0


def _time(article: Tag) -> datetime | None:
    if stamp := attribute(article, ".message-attribution-main time", "datetime"):
        return _instant(stamp)
    for each in article.select('time[datetime], meta[itemprop="datePublished"]'):
        if not each.find_parent(class_=_NOT_THE_HEADER):
            return _instant(own(each, "datetime") or own(each, "content"))
    return None


def _first_post_time(page: Document, earlier: list[Post]) -> datetime | None:
    """Some themes date the first post only in the page's structured data."""
    found = None if earlier else _FIRST_POST_TIME.search(page.source)
    return _instant(found[1]) if found else None


def _instant(stamp: str | None) -> datetime | None:
    try:
        time = datetime.fromisoformat(stamp or "")
        return time.astimezone(UTC) if time.tzinfo else None
    except (ValueError, OverflowError):
        return None


def _conversation(page: Document, row: Tag) -> Conversation:
    address = _CONVERSATION.match(page.link(attribute(row, "a.structItem-title", "href") or ""))
    latest = _instant(attribute(row, ".structItem-cell--latest time, time.structItem-latestDate", "datetime"))
    if not address or not latest:
        raise unreadable("link or time for a conversation")
    names = row.select(".structItem-parts .username")
    people = [Member(squeeze(name.get_text()), _member(own(name, "data-user-id"))) for name in names]
    started_by = squeeze(own(row, "data-author") or "")
    starter = next((each for each in people if started_by in (each.name, "")), Member(started_by))
    return Conversation(
        id=address[2],
        url=f"{address[1]}/",
        title=text_of(row, "a.structItem-title"),
        people=(starter, *(each for each in people if each != starter)),
        started=_instant(attribute(row, ".structItem-startDate time", "datetime")) or latest,
        latest=latest,
        replies=number_in(text_of(row, ".structItem-cell--meta dd")) or 0,
        pages=number_in(text_of(row, ".structItem-pageJump a:last-of-type")) or 1,
    )
