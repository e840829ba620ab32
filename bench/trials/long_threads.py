"""How the cost of a poll grows with the thread. Every post is in the current day, which is the worst case."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from statistics import median

from .clerk import Hand, cpu_seconds, fresh_processes, peak_megabytes, wolfclerk
from .findings import Finding, require
from .stage import DEADLINE, Stage, scratch, staged

_NOW = DEADLINE - timedelta(hours=4)
_QUIET_POLLS = 41
_SHORT_READS = 3


@contextmanager
def _thread_of(posts: int) -> Iterator[tuple[Stage, dict[str, str]]]:
    with scratch() as folder, staged(folder / "game.toml", Hand(_NOW)) as stage:
        stage.send_orders()
        yield stage, stage.fill(posts, _NOW)


def _first_read(posts: int) -> tuple[float, float]:
    """Its CPU seconds and megabytes."""
    with _thread_of(posts) as (stage, votes), fresh_processes() as process:
        seconds = process.submit(cpu_seconds, stage.hand, "poll", stage.path).result()
        megabytes = process.submit(peak_megabytes).result()
        status = json.loads(process.submit(wolfclerk, stage.hand, "status", stage.path, "--json").result())
    require(status["votes"] == votes, "the count differs from the thread's")
    require(len(status["readings"]) == posts // 6, "a vote was lost or doubled")
    return seconds, megabytes


def first_read(posts: int) -> Iterator[Finding]:
    short = median(_first_read(posts // 10)[0] for _ in range(_SHORT_READS))
    long, megabytes = _first_read(posts)
    yield Finding(
        f"{posts // 10:,} posts take {short:.2f} s of CPU and {posts:,} take {long:.1f} s: "
        f"{long / short:.1f} times (target: 11 or less)",
        long / short <= 11,
        is_timing=True,
    )
    yield Finding(f"{posts:,} posts peak at {megabytes:.0f} MB (target: under 150)", megabytes < 150)


def quiet_poll(posts: int) -> Iterator[Finding]:
    with _thread_of(500) as (short, _), _thread_of(posts) as (long, _), fresh_processes() as process:

        def poll(stage: Stage) -> tuple[float, int]:
            stage.requests.clear()
            stage.hand.time += timedelta(seconds=20)
            return process.submit(
                cpu_seconds, stage.hand, "poll", stage.path
            ).result(), stage.thread_requests()

        poll(short)
        poll(long)
        # They take turns, so that other work on the machine falls on both alike.
        turns = [(poll(short), poll(long)) for _ in range(_QUIET_POLLS)]
    least, most = (1000 * median(seconds for seconds, _ in polls) for polls in zip(*turns, strict=True))
    requests = max(count for _, (_, count) in turns)
    yield Finding(f"thread requests at {posts:,} posts: {requests} (target: 3 or fewer)", 0 < requests <= 3)
    yield Finding(
        f"{least:.1f} ms of CPU at 500 posts and {most:.1f} ms at {posts:,}: "
        f"{most / least:.2f} times (target: 1.5 or less)",
        most / least <= 1.5,
        is_timing=True,
    )
