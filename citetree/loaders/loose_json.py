"""Reaching into JSON in which any part may be absent, null or of another type."""

from typing import Any


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def string(value: Any) -> str:
    return value if isinstance(value, str) else ""


def integer(value: Any) -> int | None:
    return value if type(value) is int else None


def uninverted(index: Any) -> str:
    """The text of an inverted index, which lists each word's positions."""
    placed = (
        (position, word)
        for word, positions in mapping(index).items()
        for position in listed(positions)
        if integer(position) is not None
    )
    return " ".join(word for _, word in sorted(placed))
