"""What to fetch from OpenAlex or Semantic Scholar, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from citetree.schema.errors import InputError
from citetree.schema.settings import Settings, collection_name

Service = Literal["openalex", "s2"]


@dataclass(frozen=True)
class FetchOptions(Settings):
    # Asked first. The other is asked for what this one lacks.
    service: Service = "openalex"
    missing: bool = False
    citing: bool = False
    # These two narrow `missing`.
    for_paper: str | None = None
    collection: str | None = None
    # The most ancestors, citing works or gaps to ask for.
    limit: int | None = None
    refresh: bool = False
    # The collection for the papers named.
    into: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.limit is not None and (type(self.limit) is not int or self.limit < 1):
            raise InputError(f"limit must be a whole number, 1 or more, not {self.limit!r}.")
        if self.missing and self.citing:
            raise InputError("--missing and --citing are two fetches. Run one after the other.")
        if not self.missing and (self.for_paper, self.collection) != (None, None):
            raise InputError("--for and --collection narrow --missing. Add it, or leave them out.")
        if self.missing and self.into is not None:
            raise InputError("--into is for papers that you name. Narrow with --collection.")
        for option in ("into", "collection"):
            if (name := getattr(self, option)) is not None:
                self._set(option, collection_name(name))

    def check_papers(self, papers: Sequence[str]) -> None:
        if self.missing and papers:
            raise InputError("--missing takes no paper. For one paper's gaps, add --for PAPER.")
        if not self.missing and not papers:
            raise InputError("Name a paper by DOI, arXiv id, URL or title, or give --missing.")


@dataclass
class FetchReport:
    # The ids, in the graph, of the papers named.
    papers: list[str] = field(default_factory=list)
    # The names that neither the graph nor a service knows.
    not_found: list[str] = field(default_factory=list)
    # Records that arrived: two for a paper that both services gave.
    fetched: int = 0
    # Papers and citations that the graph lacked.
    added: int = 0
    citations: int = 0
    # Retries included.
    requests: int = 0
