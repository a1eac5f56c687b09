"""Rows of typed values to JSON and back, a column at a time."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from citetree.schema.graph import EdgeKind, NodeKind, Type
from citetree.store.session import Row

Kind = NodeKind | EdgeKind

_ITEMS = {Type.TEXTS: Type.TEXT, Type.FLOATS: Type.FLOAT}
_CLASSES: dict[Type, set[type]] = {
    Type.TEXT: {str},
    Type.INTEGER: {int},
    Type.BOOLEAN: {bool},
    Type.FLOAT: {int, float},
}
# JSON has no such numbers.
_NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_INTEGERS = range(-(2**63), 2**63)


class UnfitValueError(Exception):
    pass


def columns_of(kind: Kind) -> list[tuple[Kind, str]]:
    """Whose property each value of a row is. A relationship starts with the keys of its ends."""
    ends = [] if isinstance(kind, NodeKind) else [kind.start, kind.end]
    return [*((end, end.key) for end in ends), *((kind, name) for name in kind.properties)]


def to_json(kind: Kind, rows: Sequence[Row]) -> Sequence[Row]:
    _check(kind, rows)
    return _with_floats(kind, rows, _spelled)


def from_json(kind: Kind, rows: Sequence[Row]) -> Sequence[Row]:
    if set(map(type, rows)) != {list} or set(map(len, rows)) != {len(columns_of(kind))}:
        raise UnfitValueError(f"a line is not a list of {len(columns_of(kind))} values")
    rows = _with_floats(kind, rows, _number)
    _check(kind, rows)
    return rows


def _check(kind: Kind, rows: Sequence[Row]) -> None:
    for (owner, name), column in zip(columns_of(kind), zip(*rows, strict=True), strict=True):
        type_ = owner.properties[name]
        is_optional = not (isinstance(owner, NodeKind) and name == owner.key)
        if not _fit(type_, column, is_optional):
            at = next(at for at, it in enumerate(column) if not _fit(type_, [it], is_optional))
            raise UnfitValueError(
                f"{owner.name}.{name} is of the type {type_.name.lower()}, "
                f"but {rows[at][0]!r:.80} has {column[at]!r:.40}"
            )


def _fit(type_: Type, column: Sequence[Any], is_optional: bool) -> bool:
    values = [value for value in column if value is not None] if is_optional else column
    classes = set(map(type, values))
    if type_ in _ITEMS:
        # Neo4j stores no null in a list.
        return classes <= {list} and _fit(_ITEMS[type_], [x for xs in values for x in xs], False)
    if not classes <= _CLASSES[type_]:
        return False
    if type_ is Type.TEXT:
        try:
            "".join(values).encode()
        except UnicodeEncodeError:
            return False
    return int not in classes or all(it in _INTEGERS for it in values if type(it) is int)


def _with_floats(kind: Kind, rows: Sequence[Row], change: Callable[[Any], Any]) -> Sequence[Row]:
    types = [owner.properties[name] for owner, name in columns_of(kind)]
    if not (places := [at for at, type_ in enumerate(types) if type_ in (Type.FLOAT, Type.FLOATS)]):
        return rows
    changed = [list(row) for row in rows]
    for row in changed:
        for at in places:
            row[at] = list(map(change, row[at])) if type(row[at]) is list else change(row[at])
    return changed


def _spelled(number: float | None) -> float | str | None:
    return number if number is None or math.isfinite(number) else _NOT_FINITE[repr(number)]


def _number(value: Any) -> Any:
    is_whole = type(value) is int and value in _INTEGERS
    return float(value) if is_whole or value in _NOT_FINITE.values() else value
