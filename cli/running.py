"""Commands that read the forum for a game."""

import logging
import signal
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import click

from ..scraper.errors import ForumError
from ..service import polling
from . import options
from .output import page_progress, say, warn

# The web server and the scheduler are slow to load, so only the commands that use them import them.

_PORT = click.IntRange(0, 65535)


@click.command()
@options.game_argument
@click.option("--retry-login", is_flag=True, help="Try a password that the forum refused once more.")
def poll(path: Path, retry_login: bool) -> None:
    """Read the forum once, and close the phase if it is time."""
    with options.game(path) as game:
        if game.ending():
            return warn(f"{path}: the game is over")
        try:
            with page_progress() as progress:
                done = polling.poll(game, progress, retry_login=retry_login)
        except ForumError as error:
            raise ForumError(f"{path}: {error}") from None
        return warn(f"{path}: {done.summary()}")


@click.command()
@click.argument("paths", metavar="GAME...", nargs=-1, required=True, type=options.FILE)
@click.option("--port", type=_PORT, metavar="N", help="Serve /healthz on this port of 127.0.0.1.")
def run(paths: tuple[Path, ...], port: int | None) -> None:
    """Keep polling one or more games until stopped."""
    _work(paths, port, _stop_signal())


@click.command()
@click.option("--once", is_flag=True, help="Close one deadline, print the count and the update, and exit.")
def demo(once: bool) -> None:
    """Try Wolfclerk on a practice forum with a game in progress."""
    from ..demo import practice

    if once:
        warn("Reading a practice game on this machine, through to its Day 1 deadline.")
        for title, text in practice.play_to_the_deadline():
            warn("", f"===== {title} =====")
            say(text)
        return
    stop = _stop_signal()
    with practice.game_in_progress() as (path, introduction):
        say(introduction)
        _work((path,), None, stop)


def _stop_signal() -> threading.Event:
    stop = threading.Event()
    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, lambda *_: stop.set())
    return stop


def _work(paths: tuple[Path, ...], port: int | None, stop: threading.Event) -> None:
    from ..console.app import create_app
    from ..service.loopback import serving
    from ..service.worker import Worker, log

    worker = Worker(paths, options.clock())
    logging.Formatter.converter = time.gmtime
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%SZ")
    log.setLevel(logging.INFO)
    with ExitStack() as stack:
        if port is not None:
            log.info("Serving %shealthz", stack.enter_context(serving(create_app(worker), port)))
        stack.enter_context(worker.running())
        while not stop.wait(1):  # an endless wait would not see Ctrl-C on Windows
            pass
