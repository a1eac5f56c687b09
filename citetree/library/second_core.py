"""A map that gives half of its items to a second process, for work that holds the GIL.

The process is a fresh interpreter: a fork is unsafe beside threads, and multiprocessing's spawn
would run the caller's script again.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module

from citetree.library.maps import Item, Map, Result, here


@contextmanager
def started(module: str) -> Iterator[Map]:
    """A map for one use. The process imports the work's module while the items are made ready."""
    command, pipe = [sys.executable, "-P", "-m", __name__, module], subprocess.PIPE
    same_code = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=same_code
        )
    except OSError:
        process = None
    if process is None:
        yield here
        return
    with process:
        try:
            yield _Shared(process)
        finally:
            process.kill()


@dataclass(frozen=True)
class _Shared:
    process: subprocess.Popen[bytes]

    def __call__(
        self, work: Callable[[Item], Result], items: Iterable[Item], /
    ) -> Iterator[Result]:
        """If the process fails, its half is done here, where any error then shows."""
        process, listed = self.process, list(items)
        ours, theirs = listed[: len(listed) // 2], listed[len(listed) // 2 :]
        if process.stdin:
            with suppress(OSError), process.stdin:
                pickle.dump((work, theirs), process.stdin)
        yield from map(work, ours)
        answer = process.stdout.read() if process.stdout else b""
        yield from pickle.loads(answer) if process.wait() == 0 else map(work, theirs)


def main() -> None:
    # It lives for a second or two: collecting garbage, and tidying up, would only slow it.
    gc.disable()
    with os.fdopen(os.dup(1), "wb") as answer:
        # What a dependency prints must not be taken for the answer.
        os.dup2(2, 1)
        import_module(sys.argv[1])
        work, items = pickle.load(sys.stdin.buffer)
        pickle.dump(list(map(work, items)), answer)
    os._exit(0)


if __name__ == "__main__":
    main()
