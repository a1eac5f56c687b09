"""A roadmap's output formats, and the names of its files."""

import hashlib
import re
from collections.abc import Container
from pathlib import Path
from typing import Literal, get_args

from citetree.render import roadmap_json, tree
from citetree.render.text import as_json
from citetree.schema.errors import InputError
from citetree.schema.roadmap import RoadmapRecord
from citetree.schema.settings import check_choice

RoadmapFormat = Literal["text", "json", "mrt", "svg"]

SUFFIXES: dict[RoadmapFormat, str] = {
    "text": ".txt",
    "json": ".json",
    "mrt": ".json",
    "svg": ".svg",
}


def roadmap_as(roadmap: RoadmapRecord, format: RoadmapFormat) -> str:
    check_choice("format", format, get_args(RoadmapFormat))
    if format == "svg":
        from citetree.render.svg.drawing import draw

        return draw(roadmap)
    if format == "text":
        return tree.as_text(roadmap)
    return as_json(roadmap_json.mrt(roadmap) if format == "mrt" else roadmap_json.plain(roadmap))


def named_by(path: Path) -> RoadmapFormat:
    for format, suffix in SUFFIXES.items():
        if path.suffix.lower() == suffix:
            return format
    raise InputError(
        f"Cannot tell a format from the name {path.name}. End it in .svg, .json or .txt, "
        "or give --format."
    )


def file_name(paper_id: str, format: RoadmapFormat, taken: Container[str]) -> str:
    """The id made safe. `taken` holds the names in use, in lower case as some disks see them."""
    stem = re.sub(r"[^A-Za-z0-9._-]|^[.-]", "_", paper_id)
    if len(stem) > 120 or (stem + SUFFIXES[format]).lower() in taken:
        stem = f"{stem[:120]}-{hashlib.sha256(paper_id.encode()).hexdigest()[:8]}"
    return stem + SUFFIXES[format]
