"""The practice game, read by the real scraper and worker."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Template

from ..service import drafting
from ..service.clock import Clock, iso
from ..service.credentials import SECRETS_FILE
from ..service.files import write_private
from ..service.game import open_game
from ..service.loopback import serving
from ..service.polling import poll
from ..service.publishing import publish
from .board import Board
from .site import THREAD, create_site

_HERE = Path(__file__).parent
_GM, _PASSWORD = "Overseer", "practice"
_TIME_TO_LOOK_AROUND = timedelta(minutes=5)

_INTRODUCTION = """\
The practice forum is at {thread}
Log in there as {gm} with the password "{password}". Day 1 ends at {deadline:%H:%M} UTC.

In another terminal, try:

  wolfclerk status {path}
  wolfclerk questions {path}
  wolfclerk draft {path}

After the deadline, `draft` prints the update. Paste it into the thread, and then:

  wolfclerk publish {path}

Ctrl-C stops the demo and removes its files.
"""


@dataclass
class _Practice:
    """The story so far is played on a clock that is set by hand. Let go, it tells the true time."""

    path: Path
    deadline: datetime
    hand: datetime | None = None

    def __post_init__(self) -> None:
        self.clock = Clock(now=lambda: self.hand or datetime.now(UTC))
        self.board = Board("The Wolves of Saltmarsh Ferry", _GM, _PASSWORD, self.clock, per_page=10)

    def poll_at(self, time: datetime) -> None:
        self.hand = time
        with open_game(self.path, self.clock) as game:
            poll(game)

    def play(self, scene: dict[str, Any]) -> None:
        time = self.deadline + _offset(scene["at"])
        if "update" in scene:
            self.poll_at(time)
            with open_game(self.path, self.clock) as game:
                title, _, rest = publish(game).drafts.update.partition("\n")
            self.board.post(_GM, f"{title}\n\n{scene['update']}\n{rest}")
        elif "edit" in scene:
            self.poll_at(time)
            self.board.edit(
                [post for post in self.board.posts if post.author == scene["by"]][-1], scene["edit"]
            )
        elif "conversation" in scene:
            self.board.send(
                scene["by"], scene["conversation"], scene["text"], time, tuple(scene.get("with", ()))
            )
        else:
            self.board.post(scene["by"], scene["text"], time)


def _offset(text: str) -> timedelta:
    hours, minutes, seconds = map(int, [*text[1:].split(":"), "0"][:3])
    return (-1 if text[0] == "-" else 1) * timedelta(hours=hours, minutes=minutes, seconds=seconds)


@contextmanager
def _staged(deadline: datetime) -> Iterator[tuple[_Practice, str]]:
    with TemporaryDirectory(prefix="wolfclerk-demo-") as folder:
        practice = _Practice(Path(folder, "game.toml"), deadline)
        with serving(create_site(practice.board)) as address:
            times = {
                "starts": iso(deadline - timedelta(hours=48)),
                "first_deadline": iso(deadline - timedelta(hours=24)),
            }
            game_file = Template((_HERE / "game.toml.j2").read_text("utf-8")).render(
                thread=address + THREAD, **times
            )
            write_private(practice.path, game_file)
            write_private(Path(folder, SECRETS_FILE), f"PRACTICE_USER={_GM}\nPRACTICE_PASSWORD={_PASSWORD}\n")
            for scene in tomllib.loads((_HERE / "story.toml").read_text("utf-8"))["scenes"]:
                practice.play(scene)
            yield practice, address + THREAD


def play_to_the_deadline() -> list[tuple[str, str]]:
    """The titles and texts of the drafts, for a Day 1 that ended last night."""
    deadline = (datetime.now(UTC) - timedelta(days=1)).replace(hour=20, minute=0, second=0, microsecond=0)
    with _staged(deadline) as (practice, _):
        practice.poll_at(deadline - timedelta(hours=1))
        with open_game(practice.path, practice.clock) as game:
            count = drafting.interim_count(game)
        practice.poll_at(deadline + timedelta(minutes=2))
        with open_game(practice.path, practice.clock) as game:
            update = drafting.record_to_show(game).drafts.update
    return [("The vote count, an hour before the deadline", count), ("The update", update)]


@contextmanager
def game_in_progress() -> Iterator[tuple[Path, str]]:
    """The game file and what to do with it, a few minutes before Day 1's deadline."""
    now = datetime.now(UTC)
    deadline = (now + _TIME_TO_LOOK_AROUND).replace(second=0, microsecond=0)
    with _staged(deadline) as (practice, thread):
        practice.poll_at(now)
        practice.hand = None
        yield (
            practice.path,
            _INTRODUCTION.format(
                thread=thread, gm=_GM, password=_PASSWORD, deadline=deadline, path=practice.path
            ),
        )
