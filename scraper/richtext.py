"""A post's HTML as neutral rich text. One table serves every forum, since a transcript names none."""

import re
from dataclasses import replace
from functools import lru_cache
from html.parser import HTMLParser
from typing import Any

from ..engine.text import INVISIBLE, RichText, Span
from .errors import PageError

MAX_DEPTH = 500
_NORMAL_PIXELS = 15.0

# A tag's name, or a dot and a class.
_STYLES = {
    "bold": {"b", "strong", ".bbvote", ".noboldsig", ".bbcode-b"},
    "struck": {"s", "strike", "del", ".bbcode-s"},
    "quoted": {"blockquote", ".bbCodeBlock--quote", ".quote"},
    "spoiler": {"details", ".spoiler", ".bbCodeSpoiler", ".bbCodeBlock--spoiler", ".bbCodeInlineSpoiler"},
    "code": {"code", "pre"},
}
# What the forum adds to a post, which the author did not write.
_FURNITURE = {
    *("script", "style", "noscript", "template", "svg", "button", "summary"),
    *(".bbCodeBlock--unfurl", ".bbCodeBlock-expandLink", ".bbCodeBlock-title", ".js-unfurl", ".embed"),
}
_BLOCKS = {
    *("br", "hr", "p", "div", "li", "ul", "ol", "dl", "dt", "dd", "tr", "td", "th", "pre"),
    *("blockquote", "cite", "aside", "details", "h1", "h2", "h3", "h4", "h5", "h6"),
}
_EMPTY = {
    "br",
    "hr",
    "img",
    "input",
    "meta",
    "link",
    "source",
    "wbr",
    "embed",
    "area",
    "col",
    "track",
    "param",
}
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
_LENGTH = re.compile(r"(\d+(?:\.\d+)?)(px|pt|%|em)")
_CLEAR = re.compile(r"rgba\(.*,\s*0(?:\.0*)?\s*\)|#[0-9a-f]{6}00")
_PLAIN = Span("")


def rich_text(html: str) -> RichText:
    parser = _Parser()
    try:
        parser.feed(html)
        parser.close()
    except (AssertionError, ValueError):  # how the standard parser refuses what is malformed
        raise PageError("a post's HTML is malformed") from None
    return tuple(replace(style, text="".join(parts)) for style, parts in parser.stretches)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.stretches: list[tuple[Span, list[str]]] = []
        self._open: list[tuple[str, Span | None]] = [("", _PLAIN)]  # no style: the content is skipped
        self._code_box_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS or tag == "img":
            self._write("\n" if tag in _BLOCKS else " ")
        if tag in _EMPTY:
            return
        if len(self._open) > MAX_DEPTH:
            raise PageError(f"a post is nested more than {MAX_DEPTH} deep")
        named = dict(attrs)
        classes = named.get("class") or ""
        style = self._open[-1][1]
        if tag == "p" and self._code_box_depth == len(self._open):
            style = None  # phpBB's "Code: Select all"
        if "codebox" in classes:
            self._code_box_depth = len(self._open) + 1
        if style is not None:
            style = _styled(style, tag, classes, named.get("style") or "", named.get("data-user-id"))
        self._open.append((tag, style))

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                if depth < self._code_box_depth:
                    self._code_box_depth = 0
                if tag in _BLOCKS:
                    self._write("\n")
                return

    def handle_data(self, data: str) -> None:
        style = self._open[-1][1]
        self._write(data if style and style.code else _WHITE_SPACE.sub(" ", data))

    def _write(self, text: str) -> None:
        if (style := self._open[-1][1]) is None:
            return
        if self.stretches and self.stretches[-1][0] == style:
            self.stretches[-1][1].append(text)
        else:
            self.stretches.append((style, [text]))


@lru_cache(maxsize=1024)
def _styled(outer: Span, tag: str, classes: str, css: str, user_id: str | None) -> Span | None:
    marks = {tag, *(f".{name}" for name in classes.split())}
    if marks & _FURNITURE:
        return None
    changes: dict[str, Any] = {name: True for name, triggers in _STYLES.items() if marks & triggers}
    if user_id:
        changes["mention"] = user_id
    if tag != "a":  # add-ons style members' names; authors cannot style a link itself
        changes |= _from_css(css.lower(), outer.size or _NORMAL_PIXELS)
    return replace(outer, **changes)


def _from_css(css: str, outer_pixels: float) -> dict[str, Any]:
    rules = {
        name.strip(): value.strip() for name, _, value in (rule.partition(":") for rule in css.split(";"))
    }
    changes: dict[str, Any] = {}
    if rules.get("font-weight", "").startswith(("bold", "600", "700", "800", "900")):
        changes["bold"] = True
    if "line-through" in rules.get("text-decoration", ""):
        changes["struck"] = True
    if colour := rules.get("color"):
        changes["colour"] = INVISIBLE if _CLEAR.fullmatch(colour) else colour
    if rules.get("display") == "none":
        changes["colour"] = INVISIBLE
    if size := _LENGTH.match(rules.get("font-size", "")):
        unit = {"px": 1, "pt": 4 / 3, "%": outer_pixels / 100, "em": outer_pixels}[size[2]]
        changes["size"] = round(min(float(size[1]) * unit, 1000.0), 1)
    return changes
