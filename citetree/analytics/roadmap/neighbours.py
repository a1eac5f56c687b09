"""How much two papers' neighbourhoods overlap (equations 15 and 16)."""

from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np

from citetree.analytics.arrays import Floats, Integers

# Up to here a dense product is quicker than importing scipy.sparse.
DENSE_UP_TO_CELLS = 2_000_000


class Neighbourhoods:
    """Each paper's neighbours, each once and itself among them. Their order sets the rounding."""

    def __init__(self, sets: Sequence[Collection[str]]) -> None:
        members = list(chain.from_iterable(sets))
        column = {member: at for at, member in enumerate(dict.fromkeys(members))}
        self._size = len(sets)
        self._rows = np.repeat(np.arange(len(sets)), [len(each) for each in sets])
        self._columns = np.fromiter(map(column.__getitem__, members), np.int64, len(members))

    def cosines(self, *, discount: float = 0) -> Floats:
        """|Nᵢ ∩ Nⱼ| / √(|Nᵢ| |Nⱼ|). A neighbour of d of the papers counts 1 / d^discount."""
        degrees = np.bincount(self._columns)
        weights = (degrees.astype(float) ** -discount)[self._columns]
        lengths = np.sqrt(np.bincount(self._rows, weights, self._size))
        # Most neighbours are only one paper's, and add to nothing but its length.
        shared = (degrees > 1)[self._columns]
        columns = (np.cumsum(degrees > 1) - 1)[self._columns[shared]]
        cosines = self._gram(self._rows[shared], columns, np.sqrt(weights[shared]))
        cosines /= np.outer(lengths, lengths)
        np.fill_diagonal(cosines, 1)
        return cosines

    def _gram(self, rows: Integers, columns: Integers, values: Floats) -> Floats:
        shape = (self._size, int(columns.max(initial=0)) + 1)
        if shape[0] * shape[1] <= DENSE_UP_TO_CELLS:
            dense = np.zeros(shape)
            dense[rows, columns] = values
            return dense @ dense.T
        from scipy import sparse

        matrix = sparse.csr_array((values, (rows, columns)), shape=shape)
        return np.asarray((matrix @ matrix.T).toarray())


def without_self(cosines: Floats, query: int) -> Floats:
    """Each paper as like itself as it is like its nearest ancestor, so twins get equal rows."""
    others = cosines.copy()
    np.fill_diagonal(others, 0)
    np.fill_diagonal(others, np.delete(others, query, axis=1).max(axis=1))
    return others
