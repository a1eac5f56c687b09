"""Finding the real corpora, and loading changed copies of them."""

import gzip
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import citetree

DATA = Path(os.environ.get("CITETREE_DATA", "../shared"), "data")


def lines_of(*parts: str) -> list[dict[str, Any]]:
    with gzip.open(DATA.joinpath(*parts), "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def library_of(papers: Iterable[dict[str, Any]], folder: Path) -> citetree.Library:
    """A new graph of these papers. The folder's vectors are kept, so no text is encoded twice."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "graph.db").unlink(missing_ok=True)
    (folder / "papers.jsonl").write_text("".join(json.dumps(paper) + "\n" for paper in papers))
    library = citetree.open(folder / "graph.db")
    library.load(folder / "papers.jsonl")
    return library
