"""Keeps the embedded database to one writer or many readers.

Ladybug's own lock is not enough: a second writer fails instead of waiting, and a reader holds
none, so a writer can change the file under it.
"""

import logging
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from citetree.schema.errors import DatabaseError

log = logging.getLogger(__name__)

# Short, so that Ctrl-C is heard while waiting.
_POLL_SECONDS = 1.0
# A process loses Ladybug's lock if it opens the file twice, so its threads take turns too.
_thread_locks: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


@contextmanager
def turn(database: Path, *, write: bool) -> Iterator[None]:
    """Waits, for as long as it takes, until the database may be opened."""
    with _thread_locks[database], closing(_acquired(database, write)):
        yield


def _acquired(database: Path, write: bool) -> ReadWriteLock:
    path = database.with_name(database.name + ".lock")
    try:
        lock = ReadWriteLock(path, is_singleton=False)
        acquire = lock.acquire_write if write else lock.acquire_read
        waiting = False
        while True:
            try:
                acquire(timeout=_POLL_SECONDS)
                return lock
            except Timeout:
                if not waiting:
                    other = "using" if write else "writing to"
                    log.info(
                        "Waiting for another citetree process to finish %s %s", other, database
                    )
                waiting = True
    except (OSError, sqlite3.Error, ValueError) as error:
        raise DatabaseError(
            f"Cannot use the lock file {path} ({error}). Check that its folder is writable."
        ) from error
