"""The embedded database for a server: kept open while reads come, and shared by its threads."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import ladybug

from citetree.schema.errors import BusyError
from citetree.store import locking
from citetree.store.embedded import EmbeddedConnection
from citetree.store.embedded_session import EmbeddedSession
from citetree.store.session import Session

IDLE_SECONDS = 2.0
# Each reader that waits holds one of the server's threads.
PATIENCE_SECONDS = 30.0
# Opening costs 50 ms, so readers get some use of it even beside a writer that never rests.
_LEAST_SECONDS = 0.2
_POLL_SECONDS = 0.02


@dataclass
class _Opening:
    """One stretch of being open. Readers may join it while it still waits for its turn."""

    ready: threading.Event = field(default_factory=threading.Event)
    database: ladybug.Database | None = None
    failure: Exception | None = None
    # Each keeps its prepared statements, which makes a look-up several times as fast.
    spare: list[ladybug.Connection] = field(default_factory=list)
    readers: int = 0
    last_used: float = 0.0


class KeptOpenConnection(EmbeddedConnection):
    """It lets go when idle, or when a writer waits: one of its own threads, or another process."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._changed = threading.Condition()
        self._opening: _Opening | None = None
        self._keeper: threading.Thread | None = None

    def close(self) -> None:
        with self._changed:
            self._opening, keeper = None, self._keeper
        if keeper:
            keeper.join(IDLE_SECONDS)

    @contextmanager
    def _reading(self) -> Iterator[Session]:
        with self._changed:
            if self._opening is None:
                self._opening = _Opening()
                self._keeper = threading.Thread(
                    target=self._keep, args=[self._opening], daemon=True
                )
                self._keeper.start()
            opening = self._opening
            opening.readers += 1
        connection = None
        try:
            if not opening.ready.wait(PATIENCE_SECONDS):
                raise BusyError("Another process is writing to the database. Try again shortly.")
            if opening.failure or not opening.database:
                raise opening.failure or self.no_graph()
            with self._changed:
                connection = opening.spare.pop() if opening.spare else None
            connection = connection or ladybug.Connection(opening.database, num_threads=1)
            yield EmbeddedSession(connection)
        finally:
            with self._changed:
                opening.spare += [connection] if connection else []
                opening.readers -= 1
                opening.last_used = time.monotonic()
                self._changed.notify_all()

    def _keep(self, opening: _Opening) -> None:
        try:
            with locking.turn(self.path, write=False), self._open(read_only=True) as database:
                opening.database = database
                opening.ready.set()
                time.sleep(_LEAST_SECONDS)
                while self._is_wanted(opening):
                    time.sleep(_POLL_SECONDS)
                with self._changed:
                    self._retire(opening)
                    self._changed.wait_for(lambda: not opening.readers)
                for connection in opening.spare:
                    connection.close()
        except Exception as error:
            opening.failure = error
            with self._changed:
                self._retire(opening)
            opening.ready.set()

    def _is_wanted(self, opening: _Opening) -> bool:
        in_use = opening.readers > 0 or time.monotonic() - opening.last_used < IDLE_SECONDS
        return self._opening is opening and in_use and not self.is_awaited()

    def _retire(self, opening: _Opening) -> None:
        if self._opening is opening:
            self._opening = None
