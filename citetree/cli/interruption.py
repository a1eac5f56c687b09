"""Ctrl-C. The first unwinds the command, and the second ends it wherever it is.

Python hears a signal only between calls of native code, and one Cypher statement can run for
hours. So a thread listens too. Ending at once is as safe as any kill.
"""

import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

STATUS = 130
MESSAGE = "Interrupted. What was stored is safe; run the command again to finish."
_SLOW = "Stopping after the step in hand. Press Ctrl-C again to stop at once, which is safe."
_PATIENCE_SECONDS = 1.5
_SHOW_CURSOR = "\x1b[?25h"

pressed = threading.Event()


def listen() -> None:
    # A job in a script's background is meant to ignore it.
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        return
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach(), warn_on_full_buffer=False)
    signal.signal(signal.SIGINT, _unwind)
    sys.unraisablehook = _unless_interrupted
    threading.Thread(target=_wait_for_two, args=[heard], daemon=True).start()


def _unwind(*_: object) -> None:
    if pressed.is_set():
        _end_now()
    pressed.set()
    raise KeyboardInterrupt


def _unless_interrupted(unraisable: Any) -> None:
    """An interruption that lands in a destructor is lost, and need not be shown."""
    if not pressed.is_set():
        sys.__unraisablehook__(unraisable)


def _wait_for_two(heard: socket.socket) -> None:
    _next_press(heard, None)
    try:
        _next_press(heard, _PATIENCE_SECONDS)
    except TimeoutError:
        _say(_SLOW)
        _next_press(heard, None)
    _end_now()


def _next_press(heard: socket.socket, seconds: float | None) -> None:
    heard.settimeout(seconds)
    while heard.recv(1)[0] != signal.SIGINT:
        pass


def _end_now() -> None:
    # A progress bar hides the cursor.
    _say(_SHOW_CURSOR * os.isatty(2) + MESSAGE)
    os._exit(STATUS)


def _say(line: str) -> None:
    """Past sys.stderr, whose lock the interrupted thread may hold."""
    with suppress(OSError):
        os.write(2, f"{line}\n".encode())
