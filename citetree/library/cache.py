"""What is slow to compute and safe to lose: sentence vectors and lemmas."""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

log = logging.getLogger(__name__)


class Cache:
    """Values by what made them and from which text, in a SQLite file that processes share."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "computed.sqlite"
        self._usable = True

    def through(
        self, maker: str, texts: Sequence[str], make: Callable[[list[str]], Sequence[bytes]]
    ) -> list[bytes]:
        """A value for each text; `make` is called once, with those never seen, or not at all."""
        keys = {text: _key(maker, text) for text in texts}
        values: dict[str, bytes] = {}
        with self._tolerating_faults(), self._opened() as database:
            query = "SELECT key, value FROM computed WHERE key IN (SELECT value FROM json_each(?))"
            values.update(database.execute(query, [json.dumps(list(keys.values()))]))
        if missing := [text for text, key in keys.items() if key not in values]:
            made = dict(zip(map(keys.__getitem__, missing), make(missing), strict=True))
            values |= made
            with self._tolerating_faults(), self._opened() as database:
                database.executemany("INSERT OR IGNORE INTO computed VALUES (?, ?)", made.items())
        return [values[keys[text]] for text in texts]

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=30)) as database, database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS computed (key TEXT PRIMARY KEY, value BLOB)"
            )
            yield database

    @contextmanager
    def _tolerating_faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if self._usable:
                log.warning(
                    "Cannot use the cache %s (%s); it is safe to delete.", self._path, error
                )
            self._usable = False


def _key(maker: str, text: str) -> str:
    return hashlib.sha256(f"{maker}\n{text}".encode()).hexdigest()[:32]
