"""A first game file, from a thread's address."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from ..engine.errors import BadInput
from ..engine.names import account
from ..scraper.adapter import PageNumber
from ..scraper.paging import Progress
from .clock import iso
from .files import write_private
from .sources import Access, is_address, visit

_PAGES_OF_SIGN_UPS = 10

_GAME_FILE = """\
name = {name}
ruleset = "werewolf"

[forum]
thread = {thread}
gms = {gms}
{login}

[schedule]
starts = {starts}  # posts and messages from before this are not read
first_deadline = {deadline}
every = "24h"
timezone = "UTC"  # the zone whose clock the deadline follows
opening = "night"  # or "day", to vote before the first deadline

# Keep those who play, under their exact forum names. Add nicknames as aliases = ["Al"].
# Write the roles in, or let `wolfclerk deal` do it.
[players]
{players}
"""
_NO_LOGIN = (
    '# login = "FORUM"  # to read the inbox: FORUM_USER with FORUM_PASSWORD, or FORUM_COOKIE, in secrets.env'
)


def write_game_file(
    url: str,
    path: Path,
    access: Access,
    gms: Sequence[str],
    players: Sequence[str],
    now: datetime,
    progress: Progress,
) -> int:
    """The thread's starter is the GM and its early posters are the players, unless they are given."""
    if not is_address(url):
        raise BadInput("URL: needs a thread's address, starting with https://")
    if path.exists():
        raise BadInput(f"{path}: already exists; choose another name with --output")
    if not path.parent.is_dir():
        raise BadInput(f"{path}: its folder does not exist")
    with visit(url, access) as (forum, page):
        pages = []
        for number in range(1, 1 + (1 if players else min(page.last, _PAGES_OF_SIGN_UPS))):
            pages.append(page if page.number == number else forum.thread_page(PageNumber(number, page.size)))
            progress(number, min(page.last, _PAGES_OF_SIGN_UPS))
    posters = [post.author for each in pages for post in each.posts]
    gms = gms or posters[:1]
    names = {account(name): name for name in players or posters if account(name) not in map(account, gms)}
    starts = now.replace(second=0, microsecond=0)
    text = _GAME_FILE.format(
        name=_quoted(page.title[:100] or "Werewolf"),
        thread=_quoted(forum.thread.url),
        gms=_quoted(list(gms)),
        login=f"login = {_quoted(access.login)}" if access.login else _NO_LOGIN,
        starts=iso(starts),
        deadline=iso((starts + timedelta(days=1)).replace(hour=20, minute=0)),
        players="\n".join(f'{_quoted(name)} = {{ role = "villager" }}' for name in names.values()),
    )
    write_private(path, text)
    return len(names)


def _quoted(value: object) -> str:
    """JSON's strings and lists are TOML's too, but for one character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
