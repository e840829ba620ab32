"""Commands that look after a game's files: backups, the handover, and erasing."""

import sys
from pathlib import Path

import click

from ..service import backups
from ..service.clock import iso
from ..service.credentials import SECRETS_FILE
from ..service.gamefile import load_game_file
from . import options
from .output import say, warn

# Zip files and the set-up's code are slow to load, so only the commands that use them import them.

_optional_file = click.argument("file", metavar="[FILE]", type=options.FILE, required=False)


@click.command()
@options.game_argument
@_optional_file
def backup(path: Path, file: Path | None) -> None:
    """Copy the game's state, and print the copy's name.

    It goes to FILE, or else among the backups beside the game. The worker may be running.
    """
    with options.game(path) as game:
        say(str(backups.back_up(game.file, game.clock, file)))


@click.command()
@options.game_argument
@_optional_file
def restore(path: Path, file: Path | None) -> None:
    """Go back to a backup, keeping the present state as another.

    With no FILE it lists the backups, the newest first. The worker may be running.
    """
    game_file = load_game_file(path)
    if file is None:
        found = backups.backups(game_file)
        say(*(f"{iso(each.made)}  {each.occasion:20}{each.path}" for each in found))
        warn("Nothing was restored: name one of these." if found else f"{path}: has no backups yet")
        return
    listed = backups.backups_folder(game_file) / file
    kept = backups.restore(
        game_file, listed if listed.exists() and not file.exists() else file, options.clock()
    )
    say(f"Restored {file}." + (f" What it replaced is kept in {kept}" if kept else ""))


@click.command()
@options.game_argument
@_optional_file
def handover(path: Path, file: Path | None) -> None:
    """Pack the game into one file for a co-GM, without the login.

    By default, FILE is beside the game and ends in -handover.zip.
    """
    from ..service.handover import HANDOVER_ENDING, hand_over

    with options.game(path) as game:
        target = file or game.file.beside(HANDOVER_ENDING)
        hand_over(game.file, target)
    say(str(target))
    warn("It holds every role and message, and the dice seed. Send it privately, and then delete it.")


@click.command()
@click.argument("file", metavar="FILE", type=options.FILE)
@click.argument("folder", metavar="FOLDER", type=options.FILE)
def takeover(file: Path, folder: Path) -> None:
    """Unpack a handover into a new folder."""
    from ..service.handover import take_over

    game = take_over(file, folder, options.clock())
    say(str(game.path))
    if login := game.forum.login:
        warn(
            f"It logs in to {game.thread.board} as {login}. Set {login}_USER and {login}_PASSWORD, "
            f"or {login}_COOKIE, in {folder / SECRETS_FILE}."
        )
    warn("Check that your own forum name is in forum.gms.")


@click.command()
@options.game_argument
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(path: Path, yes: bool) -> None:
    """Erase a finished game's inbox, login and backups."""
    from ..service import forgetting

    with options.game(path) as game:
        if game.ending() and sys.stdin.isatty() and not yes:
            click.confirm("The messages cannot be brought back. Erase them?", abort=True, err=True)
        say(*forgetting.forget(game))
