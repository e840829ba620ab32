"""Drafts and excerpts as HTML. All text is escaped first, and no tag carries a style."""

import re

from markupsafe import Markup, escape

_TAGS = {
    r"\[(b|i|u|s)\](.*?)\[/\1\]": r"<\1>\2</\1>",
    r"\[size=\w+\](.*?)\[/size\]": r'<span class="large">\1</span>',
    r"\[color=#?\w+\](.*?)\[/color\]": r'<span class="tinted">\1</span>',
    r"\[url=(https?://[^\]\s<>]+)\](.*?)\[/url\]": r'<a href="\1" rel="noreferrer">\2</a>',
}
_MARKS = {r"\*\*(.+?)\*\*": r"<b>\1</b>", r"~~(.+?)~~": r"<s>\1</s>"}


def preview(bbcode: str) -> Markup:
    """Roughly what the forum will show."""
    return _converted(bbcode, _TAGS, re.I | re.S)


def excerpt(text: str) -> Markup:
    return _converted(text, _MARKS, re.NOFLAG)


def _converted(text: str, rules: dict[str, str], flags: re.RegexFlag) -> Markup:
    html = str(escape(text))
    for pattern, replacement in rules.items():
        html = re.sub(pattern, replacement, html, flags=flags)
    return Markup(html)
