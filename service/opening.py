"""When the update went up, which is when the next day opens."""

from collections.abc import Sequence
from datetime import datetime

from ..engine.names import fold
from ..engine.posts import History
from ..engine.roster import Roster
from ..engine.text import Prose
from ..templates.dialects import Dialect


def pasted_at(update: str, dialect: Dialect, posts: Sequence[History], roster: Roster) -> datetime | None:
    """When a GM's post first held the draft's title and at least half of its lines."""
    lines = _lines(dialect.shown(update))
    for history in posts:
        if not (lines and roster.is_gm(history.first.author)):
            continue
        for number, version in enumerate(history.versions):
            text = fold(Prose.of(version.post.body).text)
            if lines[0] in text and 2 * sum(line in text for line in lines) >= len(lines):
                # An update edited into a placeholder is younger than its post.
                return version.seen if number or version.post.edited else version.post.time
    return None


def is_posted_whole(update: str, dialect: Dialect, posts: Sequence[History], roster: Roster) -> bool:
    """Whether the GMs' posts hold every line of the draft, in one post or in several."""
    latest = (history.versions[-1].post for history in posts if not history.deleted)
    posted = "\n".join(Prose.of(post.body).text for post in latest if roster.is_gm(post.author))
    return set(_lines(dialect.shown(update))) <= set(_lines(posted))


def _lines(text: str) -> list[str]:
    return [line for line in map(fold, text.splitlines()) if line]
