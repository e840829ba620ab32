"""A page's bytes as a tree, or the reason why it cannot be one."""

import re
import warnings
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag, UnicodeDammit, XMLParsedAsHTMLWarning

from ..engine.text import squeeze
from .errors import PageError
from .http import resolve
from .richtext import MAX_DEPTH

_END = re.compile(r"</(?:html|body)\s*>", re.I)

warnings.filterwarnings("ignore", category=XMLParsedAsHTMLWarning)  # older themes are XHTML


class _ShallowSoup(BeautifulSoup):
    def pushTag(self, tag: Tag) -> None:  # noqa: N802
        if len(self.tagStack) > MAX_DEPTH:
            raise PageError(f"the page is nested more than {MAX_DEPTH} deep")
        super().pushTag(tag)


@dataclass(frozen=True)
class Document:
    soup: BeautifulSoup
    source: str
    url: str | None  # None for a saved page
    zone: tzinfo | None  # the GM's word on the zone of local times

    @classmethod
    def parse(
        cls, content: bytes, url: str | None = None, zone: tzinfo | None = None, charset: str | None = None
    ) -> "Document":
        if b"<" not in content:
            raise PageError("this is not a web page" if content.strip() else "the page is empty")
        source = _decode(content, charset)
        try:
            return cls(_ShallowSoup(source, "html.parser"), source, url, zone)
        except (ParserRejectedMarkup, ValueError):
            raise PageError("the page's HTML is malformed") from None

    @property
    def is_whole(self) -> bool:
        return bool(_END.search(self.source))

    @cached_property
    def canonical(self) -> str | None:
        return attribute(self.soup, 'link[rel="canonical"]', "href")

    @property
    def address(self) -> str | None:
        """Where the page came from, or else where it says that it lives."""
        return self.url or self.canonical

    def link(self, href: str) -> str:
        base = resolve(self.address or "", attribute(self.soup.head or self.soup, "base", "href") or "")
        return resolve(base, href)


def _decode(content: bytes, charset: str | None) -> str:
    # A byte-order mark comes first, then UTF-8, which a page saved again may be whatever it declares.
    dammit = UnicodeDammit(content, is_html=True, user_encodings=["utf-8", *([charset] if charset else [])])
    return dammit.unicode_markup or ""


def text_of(scope: Tag, selector: str) -> str:
    found = scope.select_one(selector)
    return squeeze(found.get_text()) if found else ""


def attribute(scope: Tag, selector: str, name: str) -> str | None:
    found = scope.select_one(selector)
    return own(found, name) if found else None


def own(tag: Tag, name: str) -> str | None:
    value = tag.get(name)
    return value if isinstance(value, str) else None


def number_in(text: str | None) -> int | None:
    """The number in a label such as "#1,204", however its thousands are marked."""
    digits = re.sub(r"\D", "", text or "")
    return int(digits) if 0 < len(digits) < 19 else None
