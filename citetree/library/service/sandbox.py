"""Running a stranger's Cypher: behind a guard, in a process that is killed past its limits."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import psutil

from citetree.library.service import children
from citetree.schema.errors import BusyError, DatabaseError, InputError, NotFoundError
from citetree.store import cypher_guard

MAX_ROWS = 1000
MAX_SECONDS = 10.0
MAX_MEMORY_BYTES = 1 << 30
MAX_ANSWER_CHARACTERS = 10_000_000
AT_ONCE = 2
_SECONDS_FOR_A_PLACE = 5
_SECONDS_FOR_THE_DATABASE = 60
_ERRORS = {"query": InputError, "absent": NotFoundError, "database": DatabaseError}


class Sandbox:
    def __init__(self, location: str) -> None:
        self._location = location
        self._places = threading.BoundedSemaphore(AT_ONCE)

    def run(self, query: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
        """{"columns", "rows", "truncated"}, with each row an object by column name."""
        order = {
            "database": self._location,
            "statement": cypher_guard.admitted(query, parameters),
            "parameters": parameters,
            "rows": MAX_ROWS,
            "seconds": MAX_SECONDS,
            "characters": MAX_ANSWER_CHARACTERS,
        }
        if not self._places.acquire(timeout=_SECONDS_FOR_A_PLACE):
            raise BusyError(f"{AT_ONCE} queries are running already. Try again shortly.")
        try:
            with children.started("citetree.library.service.sandbox_child", order) as child:
                return _answer(child)
        finally:
            self._places.release()


def _answer(child: children.Child) -> dict[str, Any]:
    watch = _Watch(child)
    watch.start()
    for message in child.messages():
        if "error" in message:
            raise _ERRORS[message["kind"]](message["error"])
        if "rows" in message:
            return message
        watch.begin()
    raise watch.verdict


class _Watch(threading.Thread):
    def __init__(self, child: children.Child) -> None:
        super().__init__(daemon=True)
        self._process = child.process
        self._deadline = time.monotonic() + _SECONDS_FOR_THE_DATABASE
        self._late: Exception = BusyError("The database is being written to. Try again shortly.")
        self.verdict: Exception = InputError("The query crashed its process. Write it another way.")

    def begin(self) -> None:
        """The query's time counts from when it has the database."""
        self._late = InputError(f"The query ran over {MAX_SECONDS:g} s. Narrow it, or add a LIMIT.")
        self._deadline = time.monotonic() + MAX_SECONDS

    def run(self) -> None:
        with suppress(psutil.Error):
            watched = psutil.Process(self._process.pid)
            while self._process.poll() is None:
                if time.monotonic() > self._deadline:
                    self._stop(self._late)
                elif watched.memory_info().rss > MAX_MEMORY_BYTES:
                    megabytes = MAX_MEMORY_BYTES >> 20
                    self._stop(InputError(f"The query took over {megabytes} MB. Narrow it."))
                time.sleep(0.02)

    def _stop(self, verdict: Exception) -> None:
        self.verdict = verdict
        self._process.kill()
        self._process.wait()
