"""Holding what has arrived, and committing it in a few large steps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from citetree.library.fetch.notes import Notes
from citetree.library.reconcile import reconcile
from citetree.loaders.records import Entry
from citetree.schema.fetching import FetchReport
from citetree.schema.paper import SourceRecord
from citetree.store import records
from citetree.store.connection import Connection

# An embedded commit takes its batch size in records; each of these brings dozens of stubs too.
_RECORDS_A_PAPER = 8


class Arrivals:
    def __init__(self, connection: Connection, report: FetchReport, notes: Sequence[Notes]) -> None:
        # Until there is a graph, a fetch that brings nothing leaves nothing behind.
        self.has_graph = False
        self._connection = connection
        self._report = report
        self._notes = notes
        self._entries: dict[str, Entry] = {}

    def keep(self, entry: Entry, keys: Iterable[str] = ()) -> SourceRecord:
        """`keys` are those by which it was asked for, which must lead to it from now on."""
        record = _with_keys(entry.record, keys)
        earlier = self._entries.get(record.id)
        self._report.fetched += earlier is None
        self._entries[record.id] = _updated(earlier, replace(entry, record=record))
        return record

    def commit_if_many(self) -> None:
        if len(self._entries) * _RECORDS_A_PAPER >= self._connection.batch_size:
            self.commit()

    def commit(self) -> None:
        if self._entries or self.has_graph:
            # First, so that a paper is never stored without the note that it is unfinished.
            for notes in self._notes:
                notes.save()
        if not self._entries:
            return
        with self._connection.write(create=True) as session:
            stored = records.stored_json(session, self._entries)
            put: dict[str, SourceRecord] = {}
            for record_id, entry in self._entries.items():
                if record_id in stored:
                    entry = _updated(Entry(1, SourceRecord.from_json(stored[record_id])), entry)
                put |= {record.id: record for record in (entry.record, *entry.cited)}
            outcome = reconcile(session, put=list(put.values()))
        self._entries.clear()
        self.has_graph = True
        self._report.added += outcome.added_papers
        self._report.citations += outcome.added_citations


def _with_keys(record: SourceRecord, keys: Iterable[str]) -> SourceRecord:
    own, *others = record.keys
    return replace(record, keys=(own, *sorted({*others, *keys} - {own})))


def _updated(old: Entry | None, new: Entry) -> Entry:
    """The new entry, with the old one's keys, and its citation contexts if only it has them."""
    if old is None:
        return new
    record = _with_keys(new.record, old.record.keys)
    if old.record.extra.get("contexts") and not record.extra.get("contexts"):
        kept = replace(old.record, paper=record.paper, keys=record.keys)
        return replace(old, record=kept)
    return replace(new, record=record)
