"""The whole graph as arrays, with its texts on disk."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import numpy as np

from citetree.analytics.arrays import Integers, Mask
from citetree.library.drift.scratch import Spool
from citetree.library.load import Progress
from citetree.schema.paper import text_of
from citetree.store import papers, whole_graph
from citetree.store.connection import Connection

# The unit of encoding: some seconds' work, which needs nothing but its texts and the model.
TEXTS_A_BATCH = 256


@dataclass(frozen=True)
class Snapshot:
    """Rows are in order of id, so nothing depends on the database or the order of loading."""

    state: list[int]
    ids: list[str]
    is_stub: Mask
    # (citing row, cited row)
    pairs: Integers
    # Every row's text, which may be empty.
    batches: Spool[list[str]]

    def texts(self) -> Iterator[str]:
        return (text for batch in self.batches for text in batch)


def read(connection: Connection, file: IO[bytes], progress: Progress) -> Snapshot:
    """Gives way between batches. After a write in between, `state` is no longer the graph's."""
    with connection.read() as session:
        state, ids = whole_graph.state(session), whole_graph.ids(session)
    row_of = {id_: row for row, id_ in enumerate(ids)}
    is_stub, pairs = np.zeros(len(ids), bool), [np.empty((0, 2), np.int64)]
    batches, waiting = Spool[list[str]](file), list[str]()
    for start in range(0, len(ids), connection.batch_size):
        some = ids[start : start + connection.batch_size]
        with connection.read() as session:
            rows, citations = whole_graph.texts(session, some), papers.citations_from(session, some)
        texts = {id_: text_of(title, abstract) for id_, title, abstract, _ in rows}
        is_stub[[row_of[id_] for id_, _, _, stub in rows if stub]] = True
        known = [(row_of[a], row_of[b]) for a, b in citations if b in row_of]
        pairs.append(np.array(known, np.int64).reshape(-1, 2))
        waiting += (texts.get(id_, "") for id_ in some)
        while len(waiting) >= TEXTS_A_BATCH:
            batches.append(waiting[:TEXTS_A_BATCH])
            del waiting[:TEXTS_A_BATCH]
        progress(start + len(some), len(ids))
    batches.append(waiting)
    return Snapshot(state, ids, is_stub, np.concatenate(pairs), batches)
