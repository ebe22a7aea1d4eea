"""Results by content, in SQLite. A cache that fails is an empty one: it never changes a finding."""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from reqlint.errors import ReqlintError

DATABASE = "results-v1.sqlite"
SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA journal_size_limit = 4000000;
    CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, checksum INTEGER, value BLOB);
"""
DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
LOCK_WAIT_SECONDS = 2
KEYS_PER_QUERY = 900


def cache_folder() -> Path:
    if folder := os.environ.get("REQLINT_CACHE_DIR"):
        return Path(folder)
    from platformdirs import user_cache_path

    return user_cache_path("reqlint", appauthor=False)


def key_of(*parts: str) -> bytes:
    content = "\0".join(parts).encode(errors="surrogatepass")
    return hashlib.blake2b(content, digest_size=16).digest()


def clear(folder: Path) -> int:
    """Remove the database, and nothing else in its folder; return the bytes freed."""
    freed = 0
    for file in folder.glob(f"{DATABASE}*"):
        try:
            freed += file.stat().st_size
            file.unlink()
        except FileNotFoundError:
            pass
        except OSError as error:
            raise ReqlintError(f"cannot remove {file}: {error.strerror}") from None
    return freed


class Cache:
    """For one thread at a time; any number of processes may share the folder."""

    def __init__(self, folder: Path | None, megabytes: int = 1024) -> None:
        """With no folder, nothing is kept."""
        self._folder = folder
        self._limit = megabytes << 20
        self._connection: sqlite3.Connection | None = None

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found = {}
        with self._forgiving():
            for start in range(0, len(keys) if self._folder else 0, KEYS_PER_QUERY):
                chunk = keys[start : start + KEYS_PER_QUERY]
                slots = ",".join("?" * len(chunk))
                query = f"SELECT key, checksum, value FROM entries WHERE key IN ({slots})"
                for key, checksum, value in self._open().execute(query, chunk):
                    if isinstance(value, bytes) and _checksum(key, value) == checksum:
                        found[key] = value
        return found

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        if not (entries and self._folder):
            return
        rows = ((key, _checksum(key, value), value) for key, value in entries.items())
        with self._forgiving(), self._open() as connection:
            connection.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            self._trim(connection)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            assert self._folder
            self._folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self._folder / DATABASE, LOCK_WAIT_SECONDS, check_same_thread=False
            )
            self._connection.executescript(SCHEMA)
        return self._connection

    def _trim(self, connection: sqlite3.Connection) -> None:
        """Drop the oldest quarter until the rest fits."""
        size = (
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        oldest = (
            "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries ORDER BY rowid"
            " LIMIT (SELECT count(*) / 4 + 1 FROM entries))"
        )
        while connection.execute(size).fetchone()[0] > self._limit:
            if not connection.execute(oldest).rowcount:
                break

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self.close()
            if self._folder and getattr(error, "sqlite_errorname", "").startswith(DAMAGED):
                with suppress(ReqlintError):
                    clear(self._folder)


def _checksum(key: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key))
