"""Child processes that can be killed, and that end when the server does.

A child gets one line of JSON on its standard input, and answers in lines of JSON.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

Message = dict[str, Any]
Send = Callable[[Message], None]


class Child:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.process = process

    def messages(self) -> Iterator[Message]:
        """Ends when the child does. A line that a kill cut short is left out."""
        for line in self.process.stdout or ():
            if line.endswith(b"\n"):
                yield json.loads(line)


@contextmanager
def started(module: str, order: Message) -> Iterator[Child]:
    # -P: a folder named citetree where the server was started is not the package.
    command = [sys.executable, "-P", "-m", module]
    # In a session of its own, Ctrl-C reaches only the server, which then decides.
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    )
    with suppress(BrokenPipeError), process:
        try:
            with suppress(BrokenPipeError):
                if process.stdin:
                    process.stdin.write(json.dumps(order).encode() + b"\n")
                    process.stdin.flush()
            yield Child(process)
        finally:
            process.kill()


def as_child() -> tuple[Message, Send]:
    """In the child: its order, and the way to answer."""
    order: Message = json.loads(sys.stdin.buffer.readline())
    # What a dependency prints must not be taken for an answer.
    answers = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    sending = threading.Lock()

    def send(message: Message) -> None:
        with sending:
            print(json.dumps(message), file=answers, flush=True)

    return order, send


def _end_with_the_parent() -> None:
    os.read(0, 1)
    os._exit(1)
