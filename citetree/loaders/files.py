"""Opening an input file, plain or gzipped, as lines of text."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from citetree.loaders.fields import long_text
from citetree.schema.errors import InputError

MAX_LINE_CHARACTERS = 16_000_000
_GZIP_MAGIC = b"\x1f\x8b"
_READ_ERRORS = (OSError, EOFError, zlib.error, UnicodeError)


class TextFile:
    """A stream of numbered lines that knows how many of the file's bytes it has used."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.bytes_read = 0
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name the files in it, such as {path}/*.jsonl")
        try:
            self.size = path.stat().st_size
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error

    @property
    def source(self) -> str | None:
        """The file's full path; None for a pipe, which has no lasting name."""
        return long_text(str(self.path.resolve())) if self.path.is_file() else None

    def lines(self) -> Iterator[tuple[int, str]]:
        """Bytes that are not text arrive as lone surrogates, so that they spoil one line only."""
        number = 0
        try:
            with ExitStack() as stack:
                raw = stack.enter_context(self.path.open("rb"))
                data = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == _GZIP_MAGIC else raw
                encoding = json.detect_encoding(data.peek(4)[:4])
                text = stack.enter_context(io.TextIOWrapper(data, encoding, "surrogateescape"))
                while line := text.readline(MAX_LINE_CHARACTERS + 1):
                    number += 1
                    self._check_length(number, line)
                    self.bytes_read = raw.tell() if raw.seekable() else 0
                    yield number, line
        except _READ_ERRORS as error:
            place = f" past line {number}" if number else ""
            cause = getattr(error, "strerror", None) or error
            raise InputError(
                f"Cannot read {self.path}{place}: {cause}. Check that it is whole and readable."
            ) from error

    def _check_length(self, number: int, line: str) -> None:
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{self.path}, line {number} is over {MAX_LINE_CHARACTERS:,} characters long. "
                "Write one paper a line."
            )
