"""BibTeX's grammar, an entry at a time.

Not read with bibtexparser, which holds the whole file in memory, leaves `#` unresolved, and
counts a repeated key as an error.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from citetree.loaders.draft import Skip

# A few macros that each double the last would else fill the memory.
MAX_JOINED_CHARACTERS = 100_000

# Starting afresh at each of these keeps a brace that never closes from spoiling the next entry.
_BOUNDARY = re.compile(
    r"(?:^|[})],?)[ \t]*(?P<start>@(?:[A-Za-z]+[ \t]*(?:\{|\([^\s,()]*,)|(?i:string)[ \t]*\())"
)
_START = re.compile(r"^[ \t]*%.*|@([A-Za-z]+)\s*(\{|\((?=[^\s,()]*\s*[,=]))", re.M)
_KEY = re.compile(r"([^,={}]*+)(?:,|(?=\}))")
_GAP = re.compile(r"(?:[\s,]+|%.*)*+")
_FIELD = re.compile(r"([^\s=,{}\"#@][^=,{}\"\n]{0,80}+)\s*+=\s*")
_WORD = re.compile(r"[^\s,#{}\"()=]+")
_JOIN = re.compile(r"\s*+#\s*")
# BibTeX counts every brace, but some programs write a lone one as "\{".
_MARKS = (re.compile(r'\\"|[{}"]'), re.compile(r'\\.|[{}"]'))


@dataclass
class Entry:
    line: int
    type: str
    key: str = ""
    fields: dict[str, str] = field(default_factory=dict)


class _MalformedError(Exception):
    pass


def entries(lines: Iterable[tuple[int, str]]) -> Iterator[Entry | Skip]:
    """Names are in lower case. Values have their macros filled in, and are otherwise untouched."""
    macros: dict[str, str] = {}
    for number, text in _blocks(lines):
        for entry in _entries_in(text, number, macros):
            if isinstance(entry, Entry) and entry.type == "string":
                macros |= entry.fields
            else:
                yield entry


def _blocks(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    first = 1
    block: list[str] = []
    for number, line in lines:
        taken = 0
        if "@" in line and not line.lstrip().startswith("%"):
            for boundary in _BOUNDARY.finditer(line):
                yield first, "".join([*block, line[taken : boundary.start("start")]])
                first, block, taken = number, [], boundary.start("start")
        block.append(line[taken:])
    yield first, "".join(block)


def _entries_in(text: str, line: int, macros: dict[str, str]) -> Iterator[Entry | Skip]:
    at = counted = 0
    while start := _START.search(text, at):
        at = start.end()
        if not start[1] or start[1].lower() in ("comment", "preamble"):
            continue
        line += text.count("\n", counted, start.start())
        counted = start.start()
        try:
            entry, at = _entry(start, line, macros)
        except _MalformedError as error:
            yield Skip(line, f"malformed @{start[1]}: {error}")
            return
        yield entry


def _entry(start: re.Match[str], line: int, macros: dict[str, str]) -> tuple[Entry, int]:
    try:
        return _Parser(start, macros, _MARKS[0]).entry(line)
    except _MalformedError:
        return _Parser(start, macros, _MARKS[1]).entry(line)


class _Parser:
    def __init__(self, start: re.Match[str], macros: dict[str, str], marks: re.Pattern[str]):
        self._text, self._at = start.string, start.end()
        self._type, self._closer = start[1].lower(), "}" if start[2] == "{" else ")"
        self._macros, self._marks = macros, marks

    def entry(self, line: int) -> tuple[Entry, int]:
        """The entry, and where it ends."""
        key = self._take(_KEY)
        entry = Entry(line, self._type, key[1].strip() if key else "")
        name = "the key"
        while self._take(_GAP) and not self._text.startswith(self._closer, self._at):
            found = self._take(_FIELD)
            if found is None:
                raise _MalformedError(f"no field and no closing {self._closer} after {name}")
            name = found[1].strip().lower()
            value = self._value(name)
            if name == "keywords" and name in entry.fields:
                entry.fields[name] += f"; {value}"
            elif not entry.fields.get(name):
                entry.fields[name] = value
        return entry, self._at + 1

    def _value(self, name: str) -> str:
        value = self._part(name)
        while self._take(_JOIN):
            value += self._part(name)
            if len(value) > MAX_JOINED_CHARACTERS:
                raise _MalformedError(f"{name} is over {MAX_JOINED_CHARACTERS:,} characters long")
        return value

    def _part(self, name: str) -> str:
        if not self._text.startswith(("{", '"'), self._at):
            word = self._take(_WORD)
            return self._macros.get(word[0].lower(), word[0]) if word else ""
        opened, depth = self._at + 1, 0
        closer = "}" if self._text[self._at] == "{" else '"'
        for mark in self._marks.finditer(self._text, opened):
            if depth == 0 and mark[0] == closer:
                self._at = mark.end()
                return self._text[opened : mark.start()]
            depth += (mark[0] == "{") - (mark[0] == "}")
        raise _MalformedError(f"the braces or quotes of {name} do not pair up")

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match
