"""The command that shows and tests a game's alarms."""

from pathlib import Path

import click

from ..service.alarms.book import read_book
from ..service.alarms.channels import HEARTBEAT, NOTIFY, channels_of
from ..service.alarms.sounding import send_test
from ..service.clock import iso
from . import options
from .output import say


@click.command()
@options.game_argument
@click.option("--test", is_flag=True, help="Send a test alarm to each address, and one heartbeat.")
def alarms(path: Path, test: bool) -> None:
    """Show where alarms go and which were raised, or send a test."""
    with options.game(path) as game:
        if test:
            return say(f"Addresses that took the test: {send_test(game)}")
    channels, book = channels_of(path.parent), read_book(path)
    channels.check()
    heartbeat = iso(book.heartbeat) or "never" if channels.heartbeats else f"none; set {HEARTBEAT}"
    return say(
        f"Alarms go to: {channels.services or f'nowhere; set {NOTIFY}'}",
        f"Last heartbeat: {heartbeat}",
        *(f"Warning: {complaint}" for complaint in book.complaints),
        *(f"{iso(each.raised)}  {each.state:7}  {each.text}" for each in book.alarms),
    )
