"""A day's posts as one JSON file."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, ValidationInfo

from ..engine.posts import Post
from ..engine.roster import Holder, Roster, Seat
from ..scraper.errors import PageError
from ..scraper.richtext import rich_text
from .cast import MOST_PLAYERS, refuse_shared_names
from .files import MEGABYTE, parse_json
from .validation import Name, Names, Problems, instant

MAX_TRANSCRIPT_BYTES = 100 * MEGABYTE


def _time(value: object, info: ValidationInfo) -> datetime | None:
    return None if value is None else instant(value, (info.context or {}).get("zone") or UTC)


_Time = Annotated[datetime | None, BeforeValidator(_time)]


class _Player(BaseModel):
    name: Name
    replacements: Names = ()
    aliases: Names = ()


class _Post(BaseModel):
    number: int
    author: Name
    time: _Time = None
    html: str
    edited: bool = False


class _File(BaseModel):
    moderators: Names = ()
    dead: Names = ()
    deadline: _Time = None
    players: list[_Player] = Field(default=[], max_length=MOST_PLAYERS)
    posts: list[_Post]


@dataclass(frozen=True)
class Transcript:
    posts: list[Post]
    roster: Roster
    deadline: datetime | None = None


def read_transcript(path: Path, content: bytes, zone: tzinfo | None) -> Transcript:
    problems = Problems(path)
    file = problems.parse(_File, parse_json(path, content), context={"zone": zone})
    if file is None:
        raise problems.error()
    seats = tuple(
        Seat(tuple(map(Holder, (each.name, *each.replacements))), each.aliases) for each in file.players
    )
    dead = {name: Roster(seats).seat_of(name) for name in file.dead}
    # The dead need not be listed among the players, but their names must still be known.
    seats += tuple(Seat((Holder(name),)) for name, seat in dead.items() if seat is None)
    refuse_shared_names(tuple(Seat(seat.holders[:1]) for seat in seats), problems)
    posts = []
    for index, post in enumerate(file.posts, 1):
        try:
            posts.append(
                Post(str(index), post.author, post.time, rich_text(post.html), post.edited, post.number)
            )
        except PageError as error:
            problems.add(f"posts[{index}].html", str(error))
    if problems:
        raise problems.error()
    roster = Roster(seats, frozenset(seat or name for name, seat in dead.items()), file.moderators)
    return Transcript(sorted(posts, key=lambda post: post.number or 0), roster, file.deadline)
