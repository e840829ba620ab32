"""Reading files as people really save them, within limits."""

import gzip
import io
import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..engine.errors import BadInput, ClerkError
from ..state.privacy import replacing
from .syntax import json_in, toml_in

MEGABYTE = 1_000_000
_WAIT_FOR_LOCK = 45  # seconds
_GZIP = b"\x1f\x8b"
_DOS_END = "\x1a"


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
        if content.startswith(_GZIP) and len(content) <= limit:
            with gzip.GzipFile(fileobj=io.BytesIO(content)) as packed:
                content = packed.read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise BadInput(f"{path}: the gzip data is damaged or cut off") from None
    except OSError as error:
        hint = misnamed(path) if isinstance(error, FileNotFoundError) else ""
        raise BadInput(f"{path}: {error.strerror}{hint}") from None
    if len(content) > limit:
        raise BadInput(f"{path}: larger than {limit // MEGABYTE} MB")
    return content


def decode(content: bytes) -> str:
    """Text saved as UTF-8, 16 or 32, with or without a byte-order mark, or in Windows' Western encoding."""
    encoding = json.detect_encoding(content)  # by the mark, or the zero bytes of a first character in ASCII
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        text = content.decode("cp1252" if encoding == "utf-8" else encoding, "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix(_DOS_END)


def read_toml(path: Path) -> dict[str, Any]:
    return _read_toml(path)[1]


def read_toml_text(path: Path) -> str:
    """The text of a file that is valid TOML."""
    return _read_toml(path)[0]


def _read_toml(path: Path) -> tuple[str, dict[str, Any]]:
    try:
        return toml_in(decode(read_bytes(path, MEGABYTE)))
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None


def parse_json(path: Path, content: bytes) -> Any:
    try:
        return json_in(decode(content))
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None


def misnamed(path: Path) -> str:
    """A remark on a missing file. Notepad adds .txt, which Windows then hides."""
    names = (path.name.lower(), f"{path.name.lower()}.txt")
    with suppress(OSError):
        for other in path.parent.iterdir():
            if other.name != path.name and other.name.lower() in names:
                return f"; there is a {other.name}, which needs renaming to {path.name}"
    return ""


class Busy(ClerkError):
    """Another process or thread has the lock."""


@contextmanager
def locked(path: Path, wait: float = _WAIT_FOR_LOCK) -> Iterator[None]:
    """Keeps other processes and threads out, by a file beside this one."""
    try:
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=wait, mode=0o600, thread_local=False):
            yield
    except Timeout:
        raise Busy(f"{path}: another Wolfclerk process is busy with it") from None


def is_storage_fault(error: Exception) -> bool:
    """Such as a full disk, or a database that is locked or damaged."""
    return isinstance(error, OSError) or isinstance(error.__cause__, sqlite3.Error)


def write_private(path: Path, text: str) -> None:
    """Replaces the file in one step, readable by its owner alone."""
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
