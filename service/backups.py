"""Copies of a game's state: one at each close, one on request, and one of whatever a restore replaces."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError

from ..engine.errors import BadInput, ClerkError, describe
from ..state.notes import Reads, Seed, Setup
from ..state.privacy import replacing, unfinished
from ..state.store import Damaged, Store, companions, open_store
from .clock import Clock
from .files import locked
from .game import Game
from .gamefile import GameFile
from .setup import hold_setup

CLOSES_KEPT = 10
_TIME = "%Y%m%dT%H%M%S"
_NAME = re.compile(r"(\d{8}T\d{6})Z-([a-z0-9-]+)\.db")
_CLOSE, _DAMAGED = "close", "damaged"


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    occasion: str


def backups_folder(file: GameFile) -> Path:
    return file.beside(".backups")


def backups(file: GameFile) -> list[Backup]:
    """The newest first."""
    named = ((path, _NAME.fullmatch(path.name)) for path in sorted(backups_folder(file).glob("*.db")))
    return [
        Backup(path, datetime.strptime(parts[1], _TIME).replace(tzinfo=UTC), parts[2].replace("-", " "))
        for path, parts in named
        if parts
    ][::-1]


def back_up(file: GameFile, clock: Clock, target: Path | None = None) -> Path:
    if target:
        refuse_to_overwrite(target)
    return copy_state(file, target or _unused_name(file, clock, "manual"))


def back_up_close(game: Game) -> str | None:
    """Makes the closed phase's backup if it is missing. A failure is returned, as the close stands anyway."""
    if game.ending() or not (timing := game.timing()).closed:
        return None
    closed = game.store.ledger.closing_read(timing.stage.number)
    assert closed
    phase = re.sub(r"[^a-z0-9]+", "-", timing.stage.name.lower())
    try:
        if not (target := _name(game.file, closed, f"{_CLOSE}-of-{phase}")).exists():
            copy_state(game.file, target)
            earlier = [
                each.path
                for each in backups(game.file)
                if each.occasion.startswith(_CLOSE) and each.path != target
            ]
            for path in (*earlier[CLOSES_KEPT - 1 :], *unfinished(target)):
                path.unlink(missing_ok=True)
    except (ClerkError, OSError) as error:
        return f"the close stands, but its backup failed: {describe(error)}"
    return None


def copy_state(file: GameFile, target: Path) -> Path:
    with replacing(target) as draft, open_store(file.beside(".db")) as store:
        store.whole.copy_to(draft)
    return target


def refuse_to_overwrite(target: Path) -> None:
    if target.exists():
        raise BadInput(f"{target}: already exists; choose another name")
    if not target.parent.is_dir():
        raise BadInput(f"{target}: there is no such folder")


def restore(file: GameFile, source: Path, clock: Clock) -> Path | None:
    """Returns the backup of what was replaced, if there was anything."""
    database = file.beside(".db")
    if source.resolve() == database.resolve():
        raise BadInput(f"{source}: that is the game's present state, and not a backup")
    with locked(database), _examined(file, source, clock) as backup:  # the lock keeps out a poll
        had_state = database.exists()
        _carry_faults(database, backup)
        try:
            with open_store(database) as store, store.transaction():
                # Within the transaction, so that no decision can fall between the copy and the change.
                store.whole.check()
                kept = copy_state(file, _unused_name(file, clock, "before-restore")) if had_state else None
                store.whole.replace_by(backup.whole)
        except Damaged:
            kept = _unused_name(file, clock, _DAMAGED)
            _copy_files(database, kept)
            with replacing(database) as draft:
                backup.whole.copy_to(draft)
                for path in companions(database):
                    path.unlink(missing_ok=True)
    return kept


def _carry_faults(database: Path, backup: Store) -> None:
    """A restore ends no outage and no wait that the forum asked for, and brings back no old one."""
    present = None
    with suppress(ClerkError, ValidationError), open_store(database) as store:
        present = store.note(Reads)
    with backup.transaction():
        backup.save((backup.note(Reads) or Reads()).with_faults_of(present or Reads()))


@contextmanager
def _examined(file: GameFile, source: Path, clock: Clock) -> Iterator[Store]:
    """A working copy in today's format, if the source is a sound backup of this game."""
    if not source.is_file():
        raise BadInput(f"{source}: no such file")
    with scratch_folder(file) as scratch:
        copy = scratch / "copy.db"
        _copy_files(source, copy)
        try:
            with open_store(copy) as store:
                _read_through(Game(file, store, clock), source)
        except ValidationError:
            raise BadInput(f"{source}: the database is damaged") from None
        except ClerkError as error:
            raise BadInput(str(error).replace(str(copy), str(source))) from None
        with open_store(copy) as store:
            yield store


def _read_through(game: Game, source: Path) -> None:
    game.store.whole.check()
    setup = game.store.note(Setup)
    if not (setup and game.store.note(Seed)):
        raise BadInput(f"{source}: holds no game")
    if setup.thread != game.file.thread.id:
        raise BadInput(f"{source}: is a backup of another game")
    try:
        hold_setup(game.file, game.store)
    except BadInput as error:
        raise BadInput(f"{source}: was made with another set-up. {error}") from None
    game.store.ledger.log()
    game.store.ledger.records()
    if not game.ending():
        game.phase()


def _copy_files(source: Path, target: Path) -> None:
    """With its write-ahead log, which holds the newest changes of a database that was copied while open."""
    for old, new in ((source, target), (companions(source)[0], companions(target)[0])):
        if old.exists():
            with replacing(new) as draft:
                shutil.copyfile(old, draft)


@contextmanager
def scratch_folder(file: GameFile) -> Iterator[Path]:
    """Among the backups, so that whatever a crash leaves in it is erased with them."""
    with TemporaryDirectory(prefix=".scratch-", dir=_made_folder(file)) as folder:
        yield Path(folder)


def _made_folder(file: GameFile) -> Path:
    backups_folder(file).mkdir(mode=0o700, exist_ok=True)
    return backups_folder(file)


def _name(file: GameFile, time: datetime, occasion: str) -> Path:
    return _made_folder(file) / f"{time.astimezone(UTC):{_TIME}}Z-{occasion}.db"


def _unused_name(file: GameFile, clock: Clock, occasion: str) -> Path:
    names = (_name(file, clock.now(), occasion + f"-{number}" * (number > 1)) for number in count(1))
    return next(path for path in names if not path.exists())
