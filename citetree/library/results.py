"""Results that display themselves."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, Self

from citetree.render import formats, roadmap_json, tables
from citetree.schema.errors import InputError
from citetree.schema.roadmap import RoadmapRecord


class Roadmap(RoadmapRecord):
    """A roadmap. It prints as a tree, and a notebook shows it as a picture."""

    @classmethod
    def of(cls, record: RoadmapRecord) -> Self:
        return cls(**{field.name: getattr(record, field.name) for field in fields(record)})

    def to_dict(self) -> dict[str, Any]:
        return roadmap_json.plain(self)

    def render(self, format: formats.RoadmapFormat = "text") -> str:
        return formats.roadmap_as(self, format)

    def save(
        self, path: str | os.PathLike[str], format: formats.RoadmapFormat | None = None
    ) -> None:
        """Writes the roadmap to a file, in the format that its suffix names unless one is given."""
        write_text(Path(path), [self.render(format or formats.named_by(Path(path)))])

    def __str__(self) -> str:
        return self.render("text")

    def __repr__(self) -> str:
        title = self.query.title or self.query.id
        return f"<Roadmap {self.id} of {title!r}: {[track.label for track in self.tracks]}>"

    def _repr_svg_(self) -> str:
        return self.render("svg")


class Rows(list[dict[str, Any]]):
    """The answer to a Cypher statement: a dict a row, ready for `pandas.DataFrame`."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        super().__init__(dict(zip(columns, row, strict=True)) for row in rows)
        self.columns = list(columns)

    def _repr_html_(self) -> str:
        return tables.as_html(self.columns, self)


def write_text(path: Path, pieces: Iterable[str]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
