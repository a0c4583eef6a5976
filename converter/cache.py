"""Keeps results between runs, in the user's cache folder. Whatever goes wrong with it is only a miss."""

import hashlib
import os
import pickle
import sqlite3
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import google_crc32c
from platformdirs import user_cache_path

from converter import limits

Task = TypeVar("Task")
Result = TypeVar("Result")

_STORED_AT_ONCE = 500
_SECONDS_TO_WAIT = 2
"""For another run that is writing."""

# Times of use have a table of their own, as SQLite writes a whole row again to change a part of it.
_TABLES = """
PRAGMA auto_vacuum = FULL;
PRAGMA page_size = 16384;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, checksum INTEGER, value BLOB);
CREATE TABLE IF NOT EXISTS uses (key BLOB PRIMARY KEY, time REAL, size INTEGER) WITHOUT ROWID;
BEGIN;
"""
_BEYOND_THE_LIMIT = """
SELECT key FROM (SELECT key, SUM(size) OVER (ORDER BY time DESC, key) AS total FROM uses) WHERE total > ?
"""


def cache_folder() -> Path:
    return Path(os.environ.get("COMPENDIUM_CACHE_DIR") or user_cache_path("compendium", appauthor=False))


def key_of(*parts: bytes) -> bytes:
    """Makes the key for a result that depends on `parts`, on our own code, and on the installed libraries."""
    digest = hashlib.sha256(_program_digest())
    for part in parts:
        digest.update(len(part).to_bytes(8))
        digest.update(part)
    return digest.digest()


@cache
def _program_digest() -> bytes:
    digest = hashlib.sha256(sys.version.encode())
    for folder, subfolders, names in os.walk(Path(__file__).parent):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            digest.update(Path(folder, name).read_bytes())
    for folder in sys.path:
        # The name of each of these holds a library's version.
        libraries = sorted(path.name for path in Path(folder).glob("*.dist-info"))
        digest.update(os.fsencode("".join(libraries)))
    return digest.digest()


class Cache:
    """Pickles by key. When it is full, what was used longest ago is dropped. With no folder, it keeps nothing."""

    def __init__(self, folder: Path | None, most_bytes: int = limits.CACHE_BYTES) -> None:
        self._path = folder / "results.sqlite" if folder else None
        self._most_bytes = most_bytes

    @property
    def is_on(self) -> bool:
        return self._path is not None

    def map(
        self, function: Callable[[Task], Result], tasks: Sequence[Task], key_for: Callable[[Task], bytes]
    ) -> list[Result]:
        """Gives `function` of each task. Only those whose keys it does not have are worked out."""
        if not self.is_on or not tasks:
            return list(map(function, tasks))
        keys = list(map(key_for, tasks))
        results = self.load(keys)
        fresh = {key: function(task) for key, task in zip(keys, tasks, strict=True) if key not in results}
        self.store({key: pickle.dumps(result) for key, result in fresh.items()})
        results |= fresh
        return [results[key] for key in keys]

    @contextmanager
    def storing(self) -> Iterator[Callable[[bytes, bytes], None]]:
        """Gives a function that takes a key and a pickle. These are stored as they come, some hundreds at a time."""
        waiting: dict[bytes, bytes] = {}

        def add(key: bytes, value: bytes) -> None:
            waiting[key] = value
            if len(waiting) == _STORED_AT_ONCE:
                self.store(waiting)
                waiting.clear()

        yield add
        self.store(waiting)

    def load(self, keys: Iterable[bytes]) -> dict[bytes, Any]:
        """Gives the values that it has for those keys, unpickled."""
        found = {}
        if self._path:
            with suppress(OSError, sqlite3.Error), _transaction(self._path) as database:
                for key in keys:
                    row = database.execute("SELECT checksum, value FROM results WHERE key = ?", (key,)).fetchone()
                    if row and isinstance(row[1], bytes) and row[0] == _checksum(key, row[1]):
                        found[key] = pickle.loads(row[1])
                now = time.time()
                database.executemany("UPDATE uses SET time = ? WHERE key = ?", ((now, key) for key in found))
        return found

    def store(self, values: Mapping[bytes, bytes]) -> None:
        """Takes values that are pickled already, as workers send them."""
        if not self._path or not values:
            return
        now = time.time()
        results = ((key, _checksum(key, value), value) for key, value in values.items())
        uses = ((key, now, len(value)) for key, value in values.items())
        with suppress(OSError, sqlite3.Error), _transaction(self._path) as database:
            database.executemany("REPLACE INTO results VALUES (?, ?, ?)", results)
            database.executemany("REPLACE INTO uses VALUES (?, ?, ?)", uses)
            [(total,)] = database.execute("SELECT SUM(size) FROM uses")
            if total > self._most_bytes:
                oldest = database.execute(_BEYOND_THE_LIMIT, (self._most_bytes,)).fetchall()
                database.executemany("DELETE FROM results WHERE key = ?", oldest)
                database.executemany("DELETE FROM uses WHERE key = ?", oldest)


NO_CACHE = Cache(None)


def _checksum(key: bytes, value: bytes) -> int:
    checksum: int = google_crc32c.extend(google_crc32c.value(key), value)
    return checksum


@contextmanager
def _transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens the database, and commits at the end. A damaged one is deleted, so that the next use starts a new one."""
    # It holds the game master's secrets too.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT)) as database, database:
            database.executescript(_TABLES)
            yield database
    except sqlite3.DatabaseError as error:
        is_in_use = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        if not is_in_use:
            path.unlink()
        raise
