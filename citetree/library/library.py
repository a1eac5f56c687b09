"""The object that `citetree.open` returns."""

import builtins
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, Self, Unpack, get_args

from citetree.library import load, remove, roadmap, search, show
from citetree.library.results import Roadmap, Rows
from citetree.schema import graph
from citetree.schema.errors import CitetreeError, InputError
from citetree.schema.paper import DEFAULT_COLLECTION
from citetree.schema.reports import Info, Listed, LoadReport, PaperDetails, Removal, SearchHit
from citetree.schema.settings import Device, RoadmapOptions, RoadmapSettings, check_choice
from citetree.store import collections, user_cypher
from citetree.store.connection import connect

DEFAULT_DATABASE = "citetree.db"

PathName = str | os.PathLike[str]


class Library:
    """A citation graph. It holds no lock between calls, so other processes can use it too."""

    def __init__(self, db: PathName | None = None) -> None:
        self._connection = connect(
            os.fspath(db or os.environ.get("CITETREE_DB") or DEFAULT_DATABASE)
        )

    def load(
        self,
        paths: PathName | Iterable[PathName],
        *more_paths: PathName,
        into: str = DEFAULT_COLLECTION,
        progress: load.Progress | None = None,
    ) -> LoadReport:
        """Loads JSON Lines files into a collection, creating the database if there is none.

        `progress` is called with the bytes done and the bytes in all.
        """
        first = [paths] if isinstance(paths, str | os.PathLike) else paths
        files = [Path(path).expanduser() for path in (*first, *more_paths)]
        return load.load(self._connection, files, into, progress)

    def info(self) -> Info:
        """How much the graph holds."""
        with self._connection.read() as session:
            counts = collections.counts(session)
            first_year, last_year = collections.year_range(session)
        return Info(
            **counts,
            first_year=first_year,
            last_year=last_year,
            database=self._connection.name,
            format=graph.FORMAT_VERSION,
        )

    def search(self, text: str, *, limit: int = 20) -> builtins.list[SearchHit]:
        """The papers whose title and authors hold all the words, best first."""
        if limit < 1:
            raise InputError(f"limit must be 1 or more, not {limit}.")
        with self._connection.read() as session:
            return search.search(session, text, limit)

    def show(self, paper: str) -> PaperDetails | Roadmap:
        """A paper by id, DOI, arXiv id, URL or title; or a stored roadmap by its id."""
        with self._connection.read() as session:
            return show.show(session, paper)

    def list(self) -> builtins.list[Listed]:
        """The collections, then the stored roadmaps, newest first."""
        with self._connection.read() as session:
            return show.listing(session)

    def remove(self, *names: str) -> Removal:
        """Removes roadmaps and papers by id, and collections by name."""
        return remove.remove(self._connection, names)

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> Rows:
        """Runs one Cypher statement."""
        return Rows(*user_cypher.run(self._connection, query, parameters or {}, write=write))

    def roadmap(
        self,
        paper: str,
        *,
        device: Device = "auto",
        offline: bool = False,
        **settings: Unpack[RoadmapOptions],
    ) -> Roadmap:
        """Builds a paper's roadmap and stores it, in place of one with the same settings.

        `offline` forbids fetching papers from the web; this version never fetches any.
        """
        return roadmap.roadmap(self._connection, paper, _checked(settings, device), device)

    def roadmap_each(
        self,
        queries: Iterable[str],
        *,
        device: Device = "auto",
        offline: bool = False,
        **settings: Unpack[RoadmapOptions],
    ) -> Iterator[tuple[str, Roadmap | CitetreeError]]:
        """As `roadmap`, as you iterate: each query with its roadmap, or the reason it has none."""
        return roadmap.each(self._connection, queries, _checked(settings, device), device)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Library {self._connection.name}>"


def _checked(settings: RoadmapOptions, device: Device) -> RoadmapSettings:
    check_choice("device", device, get_args(Device))
    known = [field.name for field in fields(RoadmapSettings)]
    if unknown := settings.keys() - known:
        raise InputError(f"There is no setting '{min(unknown)}'. There are: {', '.join(known)}.")
    return RoadmapSettings(**settings)
