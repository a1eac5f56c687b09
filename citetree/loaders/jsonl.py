"""citetree's own format: one paper a line, as a JSON object. docs/loading.md lists the fields."""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from citetree.loaders import fields
from citetree.loaders.files import TextFile
from citetree.schema.errors import InputError
from citetree.schema.identifiers import LOCAL, SCHEMES, id_from, key_of, scheme_of
from citetree.schema.paper import Paper, ReferencesStatus, SourceRecord

MAX_REFERENCES = 50_000
# A file that opens with this many lines and no paper is in some other format.
MAX_LINES_BEFORE_A_PAPER = 1000

_AN_ARRAY = "a JSON array, not one paper; jq -c '.[]' turns an array into lines"
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_TEXTS = ("title", "abstract", "venue", "url", "type", "volume", "issue", "pages", "language")
_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(_TEXTS, fields.text),
    "year": fields.year,
    "authors": fields.names,
    "keywords": fields.names,
    "cited_by_count": fields.count,
    "retracted": fields.flag,
}


@dataclass(frozen=True)
class Line:
    """One line's outcome. Without a record it was skipped, and `problems` says why."""

    number: int
    characters: int
    record: SourceRecord | None
    problems: tuple[str, ...]


def read(file: TextFile, source: str | None) -> Iterator[Line]:
    """Streams the file's non-blank lines; refuses a file in which it finds no paper."""
    lines = (_line(number, text, source) for number, text in file.lines() if text.strip())
    opening: list[Line] = []
    for line in lines:
        opening.append(line)
        if line.record:
            yield from opening
            yield from lines
            return
        if len(opening) == MAX_LINES_BEFORE_A_PAPER:
            break
    cause = f"line {opening[0].number}: {opening[0].problems[0]}" if opening else "it is empty"
    raise InputError(
        f"Found no paper in {file.path} ({cause}). citetree reads JSON Lines, one paper a line: "
        '{"id": "a", "title": "...", "year": 2020, "references": ["b"]}'
    )


def _line(number: int, text: str, source: str | None) -> Line:
    try:
        values = _Values(_json_object(text))
        # Named by its content, a piped line is stored once and never replaces another.
        source = source or f"a pipe ({zlib.crc32(text.strip().encode()):08x})"
        return Line(number, len(text), _record(values, source), tuple(values.problems))
    except ValueError as error:
        return Line(number, len(text), None, (str(error),))


def _json_object(text: str) -> dict[str, Any]:
    if not text.isascii() and _UNDECODED_BYTE.search(text):
        raise ValueError("not UTF-8 text; save the file as UTF-8")
    try:
        # pandas writes NaN for a missing value. Raw tabs inside strings do no harm.
        value = json.loads(text.strip().lstrip("\ufeff"), parse_constant=_null, strict=False)
    except json.JSONDecodeError as error:
        if text.strip() == "[":
            raise ValueError(_AN_ARRAY) from error
        raise ValueError(f"not valid JSON ({error.msg}, column {error.colno})") from error
    except RecursionError as error:
        raise ValueError("nested too deeply to be a paper") from error
    if isinstance(value, list):
        raise ValueError(_AN_ARRAY)
    if not isinstance(value, dict):
        raise ValueError("not a JSON object")
    return value


def _null(_constant: str) -> None:
    return None


class _Values:
    """A line's fields. Those read are taken out; what remains is kept as the record's extra."""

    def __init__(self, raw: dict[str, Any]) -> None:
        self.remaining = {name: value for name, value in raw.items() if value is not None}
        self._spellings = {name.strip().lower(): name for name in self.remaining}
        self.problems: list[str] = []
        self.unread_references: list[Any] = []

    def take(self, name: str, reader: Callable[[Any], Any]) -> Any:
        spelling = name if name in self.remaining else self._spellings.get(name)
        if spelling is None:
            return None
        try:
            value = reader(self.remaining[spelling])
        except ValueError as error:
            shown = json.dumps(self.remaining[spelling])[:60]
            self.problems.append(f"{name} {shown} {error}, and was left out")
            return None
        del self.remaining[spelling]
        return value


def _record(values: _Values, source: str) -> SourceRecord:
    own_id = values.take("id", fields.identifier)
    keys = [values.take(s, partial(fields.key_in, s)) for s in SCHEMES if s != LOCAL]
    found = {name: values.take(name, reader) for name, reader in _READERS.items()}
    if found["url"] and scheme_of(key_of(found["url"])) != LOCAL:
        keys.append(key_of(found["url"]))
    keys = [key for key in (own_id and key_of(own_id), *keys) if key]
    if not keys:
        raise ValueError(values.problems[0] if values.problems else 'no "id" or "doi"')
    references = values.take("references", partial(_references, values=values))
    status = values.take("references_status", _status)
    found["id"] = own_id or id_from(keys[0])
    found["references_status"] = (
        "known" if references else status or ("unknown" if references is None else "known")
    )
    if references and len(references) > MAX_REFERENCES:
        raise ValueError(f"more than {MAX_REFERENCES:,} references")
    if references and not set(keys).isdisjoint(map(key_of, references)):
        values.problems.append("the paper cites itself; that citation was left out")
    if values.unread_references:
        values.remaining["references"] = values.unread_references
    return SourceRecord(
        source=source,
        paper=Paper.from_dict(found),
        keys=tuple(dict.fromkeys(keys)),
        references=references or (),
        body=values.take("body", fields.long_text) or None,
        extra=values.remaining,
    )


def _references(value: Any, values: _Values) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise ValueError("is not a list of ids")
    references = []
    for item in value:
        try:
            if reference := _named(item) if isinstance(item, dict) else fields.identifier(item):
                references.append(reference)
        except ValueError:
            values.problems.append(
                f"the reference {json.dumps(item)[:60]} is no id, and was left out"
            )
            values.unread_references.append(item)
    return tuple(references)


def _named(reference: dict[str, Any]) -> str | None:
    """The best identifier of a reference written as an object."""
    given = {name.lower(): value for name, value in reference.items() if value}
    scheme = next(filter(given.__contains__, SCHEMES), LOCAL)
    if scheme == LOCAL:
        return fields.identifier(given.get("id"))
    return fields.key_in(scheme, given[scheme])


def _status(value: Any) -> str:
    if value not in get_args(ReferencesStatus):
        raise ValueError("is not known, unknown or withheld")
    return str(value)
