"""Entries that a source gave at an earlier load, and gives no more."""

from collections.abc import Collection

from citetree.library.reconcile import reconcile
from citetree.render.text import counted
from citetree.schema.paper import SourceRecord
from citetree.store import records
from citetree.store.connection import Connection


def settle(
    connection: Connection, source: str, collection: str, seen: Collection[str], *, drop: bool
) -> str | None:
    """Says what became of them. They stay unless asked: another export may have taken the name."""
    with connection.read() as session:
        stored = records.stored_json(session, records.ids_from(session, source).difference(seen))
    unseen = (SourceRecord.from_json(text) for _, text in sorted(stored.items()))
    left = [record for record in unseen if record.collection == collection]
    if not left:
        return None
    what = f"{counted(len(left), 'item')} that it gave before, such as {left[0].paper.id}"
    if not drop:
        return f"It no longer holds {what}. To remove those, load it with --replace."
    for start in range(0, len(left), connection.batch_size):
        with connection.write() as session:
            reconcile(session, drop=left[start : start + connection.batch_size])
    return f"Removed {what}."
