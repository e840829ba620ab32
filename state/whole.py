"""The database as one thing: checking it, copying it, and clearing out what was deleted."""

import errno
import sqlite3
from pathlib import Path

from sqlite_utils import Database


class Whole:
    def __init__(self, db: Database) -> None:
        self._db = db

    def check(self) -> None:
        """Reads every page and index."""
        is_sound = self._db.execute("pragma integrity_check(1)").fetchone() == ("ok",)
        if not is_sound or self._db.execute("pragma foreign_key_check").fetchone():
            raise sqlite3.DatabaseError("the database is damaged")

    def copy_to(self, empty: Path) -> None:
        """As of one moment, whoever else is writing."""
        try:
            self._db.execute("vacuum into ?", [str(empty)])
        except sqlite3.OperationalError as error:  # such as a full disk, which is no fault of this file
            raise OSError(errno.EIO, str(error), str(empty)) from error

    def replace_by(self, other: "Whole") -> None:
        """Row by row, within a transaction, so that other connections see all of the change or none."""
        self._db.execute("pragma defer_foreign_keys = on")
        for table in self._db.tables:
            columns = ", ".join(f"[{column.name}]" for column in table.columns)
            marks = ", ".join("?" for _ in table.columns)
            self._db.execute(f"delete from [{table.name}]")
            self._db.conn.executemany(
                f"insert into [{table.name}] ({columns}) values ({marks})",
                other._db.execute(f"select {columns} from [{table.name}] order by rowid"),
            )

    def purge(self) -> None:
        """A deleted row lingers in free pages and in the write-ahead log until both are written again."""
        self._db.execute("pragma secure_delete = on")
        self._db.vacuum()
        is_blocked, *_ = self._db.execute("pragma wal_checkpoint(truncate)").fetchone()
        if is_blocked:
            raise sqlite3.OperationalError("another program is reading it; close that, and try again")
