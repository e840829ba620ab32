"""Each forum's own BBCode."""

import re
from dataclasses import dataclass
from urllib.parse import quote

_WORD_JOINER = "\u2060"
# The first character of a tag, a mention or a smiley.
_TRIGGER = re.compile(r"\[|@|[:;](?=[^\s\d])")


def escape(text: str) -> str:
    """Text that no forum reads as markup. The joiner is invisible, and no stock tag does the same job."""
    return _TRIGGER.sub(lambda trigger: trigger[0] + _WORD_JOINER, " ".join(text.split()))


def escape_url(url: str) -> str:
    return quote(url, safe=":/?#&=%+,;@")


@dataclass(frozen=True)
class Dialect:
    bold_tag: str
    italic_tag: str
    heading_tag: str
    colour_tag: str
    link_tag: str
    longest_post: int  # the software's default, in characters

    def split(self, text: str) -> list[str]:
        """Posts that fit, parted between paragraphs or else between lines, as no tag of ours spans two."""
        parts = [""]
        for paragraph in re.split(r"(?<=\n\n)", text):
            fits = len(paragraph) <= self.longest_post
            for piece in [paragraph] if fits else paragraph.splitlines(keepends=True):
                if parts[-1] and len(parts[-1]) + len(piece) > self.longest_post:
                    parts.append("")
                parts[-1] += piece
        return [part.strip() for part in parts]

    def bold(self, text: object) -> str:
        return self.bold_tag.format(text=text)

    def italic(self, text: object) -> str:
        return self.italic_tag.format(text=text)

    def heading(self, text: object) -> str:
        return self.heading_tag.format(text=self.bold(text))

    def colour(self, text: object, colour: str) -> str:
        return self.colour_tag.format(text=text, colour=colour)

    def link(self, text: object, url: str | None) -> str:
        return self.link_tag.format(text=text, url=url) if url else str(text)


DIALECTS = {
    "xenforo2": Dialect(
        "[B]{text}[/B]",
        "[I]{text}[/I]",
        "[SIZE=5]{text}[/SIZE]",
        "[COLOR={colour}]{text}[/COLOR]",
        "[URL={url}]{text}[/URL]",
        10_000,
    ),
    "phpbb3": Dialect(
        "[b]{text}[/b]",
        "[i]{text}[/i]",
        "[size=150]{text}[/size]",
        "[color={colour}]{text}[/color]",
        "[url={url}]{text}[/url]",
        60_000,
    ),
}
PLAIN = Dialect("{text}", "{text}", "{text}", "{text}", "{text}", 0)
