"""Loading files, folders, tables and other graphs."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from citetree.library.batches import Batches
from citetree.library.leftovers import settle
from citetree.loaders import formats
from citetree.loaders.archives import Input, TooLargeError, inputs_at
from citetree.loaders.draft import Columns, Reading
from citetree.loaders.entries import entries_of
from citetree.loaders.files import InputFile
from citetree.schema.errors import InputError
from citetree.schema.paper import DEFAULT_COLLECTION
from citetree.schema.progress import Progress
from citetree.schema.reports import FileReport, LoadReport
from citetree.schema.settings import collection_name
from citetree.store.connection import Connection

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LoadOptions:
    into: str = DEFAULT_COLLECTION
    columns: Columns = field(default_factory=dict)
    comentions: bool = True
    # Whether what a file no longer holds is removed.
    replace: bool = False
    # The statements that read another Neo4j.
    papers: str | None = None
    citations: str | None = None
    # In place of a file's full path.
    source: str | None = None


def load(
    connection: Connection,
    things: Sequence[Any],
    options: LoadOptions,
    progress: Progress | None = None,
) -> LoadReport:
    """Each thing is a path, an Input, a Neo4j URL or a DataFrame."""
    if (options.papers or options.citations) and not any(map(_is_url, things)):
        raise InputError("--papers and --citations go with the URL of a Neo4j to load from.")
    # Before any writing, so that a mistyped path costs nothing.
    found = [_inputs_of(thing) for thing in things]
    inputs = [each for its in found for each in its]

    def on_commit() -> None:
        if progress:
            progress(sum(each.position for each in inputs), sum(each.size for each in inputs))

    loader = _Loader(Batches(connection, on_commit), options)
    try:
        for thing, its_inputs in zip(things, found, strict=True):
            if its_inputs:
                loader.files(thing, its_inputs)
            else:
                loader.other(thing)
    except InputError as error:
        report = loader.batches.finish()
        if not report.added + report.merged:
            raise
        raise _with_what_was_done(error, report) from error
    return loader.finish()


class _Loader:
    def __init__(self, batches: Batches, options: LoadOptions) -> None:
        self.batches = batches
        self._options = options
        self._collection = collection_name(options.into)
        # Each source that was read to its end, with the ids of its records.
        self._whole: dict[str, tuple[FileReport, set[str]]] = {}

    def finish(self) -> LoadReport:
        report, drop = self.batches.finish(), self._options.replace
        for source, (file, seen) in self._whole.items():
            if drop or source in self.batches.reloaded:
                note = settle(self.batches.connection, source, self._collection, seen, drop=drop)
                file.notes += filter(None, [note])
        return report

    def files(self, path: Any, inputs: Sequence[Input]) -> None:
        """A file that only came along, in a folder or an archive, may be passed over."""
        report = self.batches.report
        read_before, passed_before = report.read - report.skipped, len(report.passed_over)
        for each in inputs:
            try:
                for file, incidental in each.files():
                    self._file(file, incidental)
            except InputError as error:
                self._pass_over(error, each.incidental)
        if report.read - report.skipped == read_before:
            first = "".join(f"\n{why}" for why in report.passed_over[passed_before:][:1])
            raise InputError(f"Found nothing to load in {path}.{first}")

    def _file(self, file: InputFile, incidental: bool) -> None:
        try:
            reading = formats.read(file, self._options.columns)
            self._store(reading, file.name, self._options.source or file.source)
        except InputError as error:
            self._pass_over(error, incidental)

    def _pass_over(self, error: InputError, incidental: bool) -> None:
        if not incidental or isinstance(error, TooLargeError):
            raise error
        self.batches.report.passed_over.append(str(error))

    def other(self, thing: Any) -> None:
        from citetree.library import other_sources

        options = self._options
        if _is_url(thing):
            source, reading = other_sources.graph(thing, options.papers, options.citations)
        else:
            source, reading = other_sources.frame(thing, options.columns)
        self._store(reading, source.rpartition(" (")[0], source)

    def _store(self, reading: Reading, name: str, source: str) -> None:
        file = FileReport(name, reading.format, notes=reading.notes)
        entries = entries_of(reading, source, self._collection, comentions=self._options.comentions)
        self._whole[source] = file, self.batches.add(file, entries)
        if not file.with_references and reading.advice:
            file.notes.append(f"None of its entries has references. {reading.advice}")


def _inputs_of(thing: Any) -> list[Input]:
    if isinstance(thing, Input):
        return [thing]
    return inputs_at(Path(thing).expanduser()) if _is_path(thing) else []


def _is_url(thing: Any) -> bool:
    return isinstance(thing, str) and "://" in thing


def _is_path(thing: Any) -> bool:
    return isinstance(thing, str | os.PathLike) and not _is_url(thing)


def _with_what_was_done(error: InputError, report: LoadReport) -> InputError:
    for skip in report.skips:
        log.warning("Skipped %s", skip)
    loaded = report.added + report.merged
    return InputError(
        f"{error}\nThe {loaded:,} papers before it were loaded, and nothing after it."
    )
