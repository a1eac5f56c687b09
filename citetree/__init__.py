"""citetree: where did this paper come from, and how did this field's words change meaning?

import citetree

with citetree.open("citetree.db") as library:
    library.load("papers.jsonl")
    library.roadmap("Attention Is All You Need").save("roadmap.svg")
    library.drift().save("drift.html")
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from citetree.schema.errors import (
    AmbiguousPaperError,
    CitetreeError,
    DatabaseError,
    InputError,
    ModelError,
    NotFoundError,
    QueryError,
    ServiceError,
)
from citetree.schema.paper import Paper

if TYPE_CHECKING:
    from citetree.library.library import Library
    from citetree.library.results import Drift, Roadmap, TermStory, Vocabulary

__all__ = [
    "AmbiguousPaperError",
    "CitetreeError",
    "DatabaseError",
    "Drift",
    "InputError",
    "Library",
    "ModelError",
    "NotFoundError",
    "Paper",
    "QueryError",
    "Roadmap",
    "ServiceError",
    "TermStory",
    "Vocabulary",
    "open",
]

# Imported on first use, so that `citetree.analytics` needs nothing but numpy and scipy.
_LAZY = {
    "Library": "citetree.library.library",
    **dict.fromkeys(("Drift", "Roadmap", "TermStory", "Vocabulary"), "citetree.library.results"),
}


def open(db: str | os.PathLike[str] | None = None) -> "Library":
    """The graph at a path or a Neo4j URL; by default $CITETREE_DB, else ./citetree.db."""
    from citetree.library.library import Library

    return Library(db)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'citetree' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)
