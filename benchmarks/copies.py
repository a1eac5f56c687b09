"""A corpus of any size, from renamed copies of hep-th."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from benchmarks.corpora import lines_of


@cache
def original() -> list[dict[str, Any]]:
    return lines_of("hepth", "papers.jsonl.gz")


def tag(copy: int) -> str:
    return "q" + ascii_lowercase[copy // 26] + ascii_lowercase[copy % 26]


def renamed(paper_id: str, copy: int) -> str:
    """hep-th/9711200 becomes hep-qab/9711200, which still reads as an arXiv id."""
    return paper_id.replace("-th/", f"-{tag(copy)}/")


def papers(copy: int, *, same_titles: bool = False) -> Iterator[dict[str, Any]]:
    """The copy's tag is in each id and DOI, so no two are one work, and is a word of each title."""
    for paper in original():
        yield paper | {
            "id": renamed(paper["id"], copy),
            "title": paper["title"] if same_titles else f"{paper['title']} {tag(copy)}",
            "doi": paper["doi"] and re.sub("/", f"/{tag(copy)}.", paper["doi"], count=1),
            "references": [renamed(cited, copy) for cited in paper["references"]],
        }


def write(path: Path, chosen: Iterable[dict[str, Any]]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(paper) + "\n" for paper in chosen)
    return path
