"""Writing a file so that a failure leaves the older one, and never a part of the new."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from citetree.schema.errors import system_error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the path's place when the block ends well."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with (
            path.open("wb") if _is_stream(path) else _swapped(Path(os.path.realpath(path))) as file
        ):
            yield file
    except OSError as error:
        raise system_error(error, f"Cannot write {path}") from error


def _is_stream(path: Path) -> bool:
    """A pipe, a device or a descriptor, which there is no replacing."""
    is_descriptor = path.match("/dev/std*") or path.match("/dev/fd/*")
    return is_descriptor or (path.exists() and not path.is_file())


@contextmanager
def _swapped(path: Path) -> Iterator[BinaryIO]:
    has_older = path.exists()
    if has_older and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    partial = path.with_name(f".citetree-{secrets.token_hex(4)}.partial")
    file = partial.open("xb")
    try:
        with file:
            if has_older:
                shutil.copymode(path, partial)
            yield file
            if has_older:
                # Or a power cut could lose both.
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
