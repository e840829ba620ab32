"""Commands that look back over a game: the report, the exports, and the check of its dice."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

import click

from ..engine.errors import BadInput, ClerkError
from ..engine.text import squeeze
from ..service import aftermath, exports, verifying
from ..service.verifying import Recheck
from . import options
from .output import say, say_post


@click.command()
@options.game_argument
@click.option("--html", "as_page", is_flag=True, help="One web page, in place of a forum post.")
@click.option("--with-messages", is_flag=True, help="Quote the players' private messages.")
@options.part_option
def report(path: Path, as_page: bool, with_messages: bool, part: int | None) -> None:
    """Print the after-action report of a game that is over."""
    if as_page and part:
        raise BadInput("--part: the web page is always whole")
    with options.game(path) as game:
        if as_page:
            say(aftermath.report_page(game, with_messages=with_messages))
        else:
            say_post(aftermath.report_post(game, with_messages=with_messages), game.drafter().dialect, part)


@click.command()
@options.game_argument
@click.argument("what", type=click.Choice(list(exports.TABLES), case_sensitive=False))
@options.json_option
def export(path: Path, what: str, as_json: bool) -> None:
    """Print the votes, the orders (private) or the dice as CSV."""
    with options.game(path) as game:
        text = exports.export(game, what, "json" if as_json else "csv")
    if what == "orders":
        _make_output_private()
    say(text.removesuffix("\n"))


def _make_output_private() -> None:
    """A file that the shell made for `>` can be read by everyone."""
    with suppress(OSError):
        if os.name == "posix" and stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            os.fchmod(sys.stdout.fileno(), 0o600)


@click.command()
@click.argument("path", metavar="REPORT", type=options.FILE)
@click.option("--hash", "published", required=True, metavar="HASH", help="As published before the game.")
def verify(path: Path, published: str) -> None:
    """Check a finished game's dice against the published hash.

    REPORT is the report as a web page, or the export of the dice as JSON.
    """
    found = verifying.verify(path, options.checked("--hash", verifying.read_hash, published))
    if not found.seed_fits:
        raise ClerkError(f"{path}: its seed is not the one whose hash was published")
    rechecks = found.rechecks
    say(f"The seed {squeeze(found.seed)} has the published hash.", *map(_line, rechecks))
    if failed := sum(each.fails for each in rechecks):
        raise ClerkError(f"{path}: the seed does not bear out {failed} of {len(rechecks)} rolls")
    forced = sum(each.roll.forced for each in rechecks)
    say(f"Rolls: {len(rechecks) - forced} as the seed gives, {forced} forced by the GM.")


def _line(recheck: Recheck) -> str:
    roll, fair = recheck.roll, recheck.by_the_dice
    mark = "FORCED" if roll.forced else "ok" if not recheck.fails else "WRONG" if fair else "UNKNOWN"
    odds = map("{} {}".format, roll.options, roll.weights) if roll.method == "weigh" else roll.options
    line = f"Phase {roll.phase}, {' '.join((roll.kind, *roll.about))} ({', '.join(odds)}): {roll.result}"
    remark = f"; the seed gives {fair}" if fair and mark != "ok" else ""
    return f"{mark:8}{squeeze(line + remark)}"  # so that a doctored file cannot forge a line
