"""A roadmap's output formats, and the names of its files."""

import hashlib
import re
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Literal, TypeVar, get_args

from citetree.render import roadmap_json, tree
from citetree.render.text import as_json
from citetree.schema.errors import InputError
from citetree.schema.roadmap import RoadmapRecord
from citetree.schema.settings import check_choice

RoadmapFormat = Literal["text", "json", "mrt", "svg", "html"]
Format = TypeVar("Format")

SUFFIXES: dict[RoadmapFormat, str] = {
    "svg": ".svg",
    "html": ".html",
    "json": ".json",
    "mrt": ".json",
    "text": ".txt",
}


def roadmap_as(
    roadmap: RoadmapRecord, format: RoadmapFormat, points: Mapping[str, list[float]] | None = None
) -> str:
    """`points` places the papers on the map, which only HTML has."""
    check_choice("format", format, get_args(RoadmapFormat))
    if format == "html":
        from citetree.render import page

        return page.as_html(roadmap, points or {})
    if format == "svg":
        from citetree.render.svg.drawing import draw

        return draw(roadmap)
    if format == "text":
        return tree.as_text(roadmap)
    return as_json(roadmap_json.mrt(roadmap) if format == "mrt" else roadmap_json.plain(roadmap))


def named_by(path: Path, suffixes: Mapping[Format, str]) -> Format:
    for format, suffix in suffixes.items():
        if path.suffix.lower() == suffix:
            return format
    *others, last = dict.fromkeys(suffixes.values())
    raise InputError(
        f"Cannot tell a format from the name {path.name}. End it in {', '.join(others)} or {last}, "
        "or give --format."
    )


def file_name(paper_id: str, format: RoadmapFormat, taken: Container[str]) -> str:
    """The id made safe. `taken` holds the names in use, in lower case as some disks see them."""
    stem = re.sub(r"[^A-Za-z0-9._-]|^[.-]", "_", paper_id)
    if len(stem) > 120 or (stem + SUFFIXES[format]).lower() in taken:
        stem = f"{stem[:120]}-{hashlib.sha256(paper_id.encode()).hexdigest()[:8]}"
    return stem + SUFFIXES[format]
