"""Keeps the embedded database to one writer or many readers.

Ladybug's own lock is not enough: a second writer fails instead of waiting, and a reader holds
none, so a writer can change the file under it.
"""

import logging
import os
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, ReadWriteLock, Timeout

from citetree.schema.errors import DatabaseError

log = logging.getLogger(__name__)

# Short, so that Ctrl-C is heard while waiting.
_POLL_SECONDS = 1.0
# A process loses Ladybug's lock if it opens the file twice, so its threads take turns too.
_thread_locks: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


@contextmanager
def turn(database: Path, *, write: bool) -> Iterator[None]:
    """Waits, for as long as it takes, until the database may be opened.

    Whoever is next in line holds a second lock, the gate. So a long write that comes back for
    its next batch queues behind them, and a server can tell that somebody waits.
    """
    wait = _Waiting(database, write)
    thread_lock, gate = _thread_locks[database], _gate(database)
    with ExitStack() as held:
        try:
            wait.until(gate.acquire)
            try:
                held.enter_context(thread_lock)
                lock = ReadWriteLock(_beside(database, ".lock"), is_singleton=False)
                held.callback(lock.close)
                wait.until(lock.acquire_write if write else lock.acquire_read)
            finally:
                gate.release()
        except (OSError, sqlite3.Error, ValueError) as error:
            raise DatabaseError(
                f"Cannot use the lock file {_beside(database, '.lock')} ({error}). "
                "Check that its folder is writable."
            ) from error
        if write:
            held.callback(_mark_write, database)
        yield


def last_write(database: Path) -> int:
    """Changes as a write ends, before the writer can tell anybody. It needs no lock."""
    try:
        return _beside(database, ".lock").stat().st_mtime_ns
    except OSError:
        return 0


def _mark_write(database: Path) -> None:
    with suppress(OSError):
        os.utime(_beside(database, ".lock"))


def somebody_waits(database: Path) -> bool:
    try:
        with _gate(database).acquire(blocking=False):
            return False
    except OSError:
        return True


class _Waiting:
    def __init__(self, database: Path, write: bool) -> None:
        other = "using" if write else "writing to"
        self._note = f"Waiting for another citetree process to finish {other} {database}"

    def until(self, acquire: Callable[..., object]) -> None:
        while True:
            try:
                acquire(timeout=_POLL_SECONDS)
                return
            except Timeout:
                if self._note:
                    log.info("%s", self._note)
                self._note = ""


def _gate(database: Path) -> BaseFileLock:
    return FileLock(_beside(database, ".gate"), poll_interval=0.01)


def _beside(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)
