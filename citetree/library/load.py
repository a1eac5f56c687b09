"""Loading files, a batch a transaction, with no lock held while reading them."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from citetree.library.reconcile import reconcile
from citetree.loaders import fields, jsonl
from citetree.loaders.files import TextFile
from citetree.schema.errors import InputError
from citetree.schema.paper import SourceRecord
from citetree.schema.reports import LoadReport, Problem
from citetree.store.connection import Connection

log = logging.getLogger(__name__)

MAX_NAME_CHARACTERS = 200
# Ends a batch early where lines are long, as with full text.
_BATCH_CHARACTERS = 24_000_000

# Called with (done, total).
Progress = Callable[[int, int], None]


def load(
    connection: Connection,
    paths: Sequence[Path],
    into: str,
    progress: Progress | None = None,
    source: str | None = None,
) -> LoadReport:
    """A file's full path is its source, unless `source` names another."""
    collection = fields.text(into)
    if not collection or len(collection) > MAX_NAME_CHARACTERS:
        raise InputError(f"A collection's name must have 1 to {MAX_NAME_CHARACTERS} characters.")
    files = [TextFile(path) for path in paths]
    report = LoadReport()
    try:
        for file in files:
            lines = jsonl.read(file, source or file.source)
            for batch in _batches(lines, collection, connection.batch_size, file, report):
                _store(connection, batch, file, report)
                # Or it would be held while the next is read.
                batch.clear()
                if progress:
                    progress(sum(f.bytes_read for f in files), sum(f.size for f in files))
    except InputError as error:
        if not report.read:
            raise
        raise _with_what_was_done(error, report) from error
    return report


def _batches(
    lines: Iterable[jsonl.Line], collection: str, size: int, file: TextFile, report: LoadReport
) -> Iterator[dict[int, SourceRecord]]:
    """Records by line number. If the file breaks off, what came before is still handed over."""
    occurrences: Counter[str] = Counter()
    batch: dict[int, SourceRecord] = {}
    characters = 0
    try:
        for line in lines:
            _note(line, file, report)
            if line.record is None:
                continue
            own_key = line.record.keys[0]
            batch[line.number] = replace(
                line.record, collection=collection, occurrence=occurrences[own_key]
            )
            occurrences[own_key] += 1
            characters += line.characters
            if len(batch) == size or characters > _BATCH_CHARACTERS:
                yield batch
                batch, characters = {}, 0
    except InputError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def _note(line: jsonl.Line, file: TextFile, report: LoadReport) -> None:
    report.read += 1
    problems = [Problem(str(file.path), line.number, reason) for reason in line.problems]
    if line.record is None:
        report.skipped += 1
        report.skips += problems
    else:
        report.warnings += problems


def _store(
    connection: Connection,
    batch: dict[int, SourceRecord],
    file: TextFile,
    report: LoadReport,
) -> None:
    records = list(batch.values())
    with connection.write(create=True) as session:
        outcome = reconcile(session, put=records)
    report.added += outcome.added_papers
    report.merged += len(records) - outcome.added_papers
    report.citations += outcome.added_citations
    report.warnings += [
        Problem(str(file.path), number, outcome.warnings[record.id])
        for number, record in batch.items()
        if record.id in outcome.warnings
    ]


def _with_what_was_done(error: InputError, report: LoadReport) -> InputError:
    for skip in report.skips:
        log.warning("Skipped %s", skip)
    loaded = report.added + report.merged
    return InputError(
        f"{error}\nThe {loaded:,} papers before it were loaded, and nothing after it."
    )
