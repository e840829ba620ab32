"""Reading files as people really save them, within limits."""

import codecs
import gzip
import io
import json
import sqlite3
import tomllib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..engine.errors import BadInput, ClerkError
from ..state.privacy import replacing

MEGABYTE = 1_000_000
_WAIT_FOR_LOCK = 45  # seconds
_GZIP = b"\x1f\x8b"
_STRAIGHTEN = str.maketrans("“”‘’\u00a0", "\"\"'' ")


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
        raise BadInput(f"{path}: {error.strerror}") from None
    if len(content) > limit:
        raise BadInput(f"{path}: larger than {limit // MEGABYTE} MB")
    return content


def decode(content: bytes) -> str:
    """Text saved as UTF-8, as UTF-16 or in Windows' old Western encoding."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    return _read_toml(path)[1]


def read_toml_text(path: Path) -> str:
    """The text of a file that is valid TOML."""
    return _read_toml(path)[0]


def _read_toml(path: Path) -> tuple[str, dict[str, Any]]:
    text = decode(read_bytes(path, MEGABYTE))
    try:
        try:
            return text, tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            text = text.translate(_STRAIGHTEN)  # a word processor's quotes and spaces
            return text, tomllib.loads(text)
    except ValueError as error:
        raise BadInput(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise BadInput(f"{path}: nested too deeply") from None


def parse_json(path: Path, content: bytes) -> Any:
    try:
        return json.loads(decode(content))
    except ValueError as error:
        raise BadInput(f"{path}: not valid JSON: {error}") from None
    except RecursionError:
        raise BadInput(f"{path}: nested too deeply") from None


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
