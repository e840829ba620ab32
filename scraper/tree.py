"""HTML as a BeautifulSoup tree, within limits, and if need be without the parts that nothing reads."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from html.parser import HTMLParser

from bs4 import BeautifulSoup, Comment
from bs4.builder import HTMLTreeBuilder

from .errors import PageError

MAX_DEPTH = 500
MAX_TAGS = 200_000
EMPTY = frozenset(HTMLTreeBuilder.DEFAULT_EMPTY_ELEMENT_TAGS or ())  # those that have no end tag
_ENDED_BY_THE_NEXT = frozenset(("option", "li", "dt", "dd", "td", "th", "tr", "p"))
_MARKS = ("class", "rel", "itemprop")


class Detail(IntEnum):
    """How much is built of what a tag holds."""

    NAMED_TAGS = 0
    TEXT = 1
    ALL = 2


@dataclass(frozen=True, eq=False)
class Outline:
    """What to build of a page, as to build a tag costs far more than to pass over it."""

    tags: Mapping[str, Detail]  # by name, or by a word of one of the attributes in _MARKS

    def detail(self, tag: str, attributes: list[tuple[str, str | None]]) -> Detail | None:
        found = self.tags.get(tag)
        for name, value in attributes:
            if value and name in _MARKS:
                for word in value.split():
                    found = self.tags.get(word, found)
        return found


def tree(source: str, outline: Outline | None = None) -> BeautifulSoup:
    return BeautifulSoup(source, builder=_Builder(outline))


class Tokeniser(HTMLParser):
    """The standard parser, kept from what it takes for ever over and what it refuses outright."""

    def read(self, source: str) -> None:
        if source.count("<") > MAX_TAGS:
            raise PageError(f"the page has more than {MAX_TAGS:,} tags")
        try:
            self.feed(source)
            if not self.rawdata.startswith(
                "<"
            ):  # as in a browser, an unfinished tag or comment hides the rest
                self.close()
        except (AssertionError, ValueError):
            raise PageError("the page's HTML is malformed") from None

    def updatepos(self, i: int, j: int) -> int:
        return j  # line numbers are a tenth of the work


class _Builder(HTMLTreeBuilder):
    def __init__(self, outline: Outline | None) -> None:
        super().__init__()
        self._outline = outline

    def feed(self, markup: str | bytes) -> None:
        assert isinstance(markup, str)
        assert self.soup is not None
        _Parser(self.soup, self._outline).read(markup)


class _Parser(Tokeniser):
    def __init__(self, soup: BeautifulSoup, outline: Outline | None) -> None:
        super().__init__()
        self._soup, self._outline = soup, outline
        self._detail = Detail.NAMED_TAGS if outline else Detail.ALL
        self._open: list[tuple[str, bool, Detail]] = []  # its name, if it is built, and the detail outside
        self._open_names: dict[str, int] = defaultdict(int)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _ENDED_BY_THE_NEXT and self._open and self._open[-1][0] == tag:
            self.handle_endtag(tag)
        if len(self._open) >= MAX_DEPTH:
            raise PageError(f"the page is nested more than {MAX_DEPTH} deep")
        outside = self._detail
        wanted = self._outline.detail(tag, attrs) if self._outline and outside is not Detail.ALL else outside
        if wanted is not None:
            self._soup.handle_starttag(tag, None, None, {name: value or "" for name, value in attrs})
        if tag not in EMPTY:
            self._open.append((tag, wanted is not None, outside))
            self._open_names[tag] += 1
            self._detail = wanted or outside
        elif wanted is not None:
            self._soup.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        name = None
        while name != tag and self._open_names[tag]:
            name, is_built, self._detail = self._open.pop()
            self._open_names[name] -= 1
            if is_built:
                self._soup.handle_endtag(name)

    def handle_data(self, data: str) -> None:
        if self._detail:
            self._soup.handle_data(data)

    def handle_comment(self, data: str) -> None:
        if self._detail is Detail.ALL:
            self._soup.endData()
            self._soup.handle_data(data)
            self._soup.endData(Comment)
