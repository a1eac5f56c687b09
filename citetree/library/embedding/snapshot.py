"""The whole graph as arrays, with its texts on disk."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO

import numpy as np

from citetree.analytics.arrays import Integers, Mask
from citetree.library.drift.scratch import Spool
from citetree.schema.paper import text_of
from citetree.schema.progress import Progress
from citetree.store import whole_graph
from citetree.store.connection import Connection

# The unit of encoding: some seconds' work, which needs nothing but its texts and the model.
TEXTS_A_BATCH = 256


@dataclass(frozen=True)
class Snapshot:
    """Rows are in order of id, so nothing depends on the database or the order of loading."""

    state: list[int]
    ids: list[str]
    is_stub: Mask
    # (citing row, cited row), in no order.
    pairs: Integers
    # Every row's text, which may be empty.
    batches: Spool[list[str]]

    def texts(self) -> Iterator[str]:
        return (text for batch in self.batches for text in batch)


def read(connection: Connection, file: IO[bytes], progress: Progress) -> Snapshot:
    """Gives way between batches of texts. After a write then, `state` is no longer the graph's."""
    with connection.read() as session:
        state, ids = whole_graph.state(session), whole_graph.ids(session)
        citations = whole_graph.citations(session, {id_: row for row, id_ in enumerate(ids)})
        pairs = np.fromiter(chain.from_iterable(citations), np.int64).reshape(-1, 2)
    is_stub = np.zeros(len(ids), bool)
    batches, waiting = Spool[list[str]](file), list[str]()
    for start in range(0, len(ids), connection.batch_size):
        some = ids[start : start + connection.batch_size]
        with connection.read() as session:
            rows = whole_graph.texts(session, some)
        texts = {id_: text_of(title, abstract) for id_, title, abstract, _ in rows}
        stubs = {id_ for id_, _, _, stub in rows if stub}
        is_stub[start : start + len(some)] = [id_ in stubs for id_ in some]
        waiting += (texts.get(id_, "") for id_ in some)
        while len(waiting) >= TEXTS_A_BATCH:
            batches.append(waiting[:TEXTS_A_BATCH])
            del waiting[:TEXTS_A_BATCH]
        progress(start + len(some), len(ids))
    batches.append(waiting)
    return Snapshot(state, ids, is_stub, pairs, batches)
