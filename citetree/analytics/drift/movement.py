"""The words that a term, or a cluster, moved from and toward (Table II)."""

from collections.abc import Sequence

import numpy as np

from citetree.analytics.arrays import Floats, Integers, unit_rows
from citetree.analytics.drift.means import in_blocks
from citetree.analytics.drift.measures import Measures
from citetree.analytics.drift.vocabulary import Terms
from citetree.schema.drift import Neighbour

SHOWN = 5
NEAREST = 40
_MIN_PAPERS = 3

Neighbours = tuple[Neighbour, ...]


class Landmarks:
    """A difference d = late - early points from the terms u of lowest cos(d, u) to those of
    highest. Equation 1 prints early - late, which would swap the two.

    The paper looks through the whole vocabulary, and finds words that the term was never near.
    The default method looks among the 40 topical terms nearest to it in the period concerned.
    """

    def __init__(
        self, measures: Measures, terms: Terms, compared: tuple[int, int], *, anywhere: bool
    ) -> None:
        self._measures, self._names, self._compared = measures, terms.names, compared
        self._anywhere = anywhere
        weights = terms.counts if anywhere else terms.papers

        def overall(rows: Integers) -> Floats:
            means = np.stack([measures.means.of(rows, at) for at in range(weights.shape[1])], 1)
            return unit_rows(np.einsum("tp,tpd->td", weights[rows], means))

        self._vectors = in_blocks(overall, np.arange(len(weights)))
        in_use = (measures.topical & (terms.papers[:, at] >= _MIN_PAPERS) for at in compared)
        self._candidates = [np.flatnonzero(terms.listed & (its | anywhere)) for its in in_use]

    def of(self, positions: Sequence[int] | Integers) -> tuple[Neighbours, Neighbours]:
        """From and toward, for measured terms taken together. "From" has negative cosines."""
        rows = self._measures.measured[positions]
        own = {word for row in rows for word in self._names[row].split()}
        differences = self._measures.differences[positions]
        means = {period: self._measures.means.of(rows, period) for period in self._compared}
        if not self._anywhere:
            # A vector that only grew longer would move toward all of its neighbours.
            itself = unit_rows(np.add(*means.values()))
            differences = differences - (differences * itself).sum(axis=1, keepdims=True) * itself
        cosines = self._cosines(differences)
        found = []
        for sign, period, candidates in zip((-1, 1), self._compared, self._candidates, strict=True):
            if not self._anywhere:
                nearness = self._cosines(means[period])[candidates]
                ranked = candidates[np.argsort(-nearness, kind="stable")]
                candidates = self._others(ranked, own, NEAREST)
            candidates = candidates[sign * cosines[candidates] > 0]
            ranked = candidates[np.argsort(-sign * cosines[candidates], kind="stable")]
            best = self._others(ranked, own, SHOWN, distinct=True)
            shown = (Neighbour(self._names[at], round(float(cosines[at]), 4)) for at in best)
            found.append(tuple(sorted(shown, key=lambda it: (-abs(it.similarity), it.term))))
        return found[0], found[1]

    def _cosines(self, vectors: Floats) -> Floats:
        direction = unit_rows(unit_rows(vectors).mean(axis=0, keepdims=True))[0]
        return np.asarray(self._vectors @ direction.astype(np.float32))

    def _others(
        self, ranked: Integers, own: set[str], count: int, *, distinct: bool = False
    ) -> Integers:
        """The first that share no word with `own`; if `distinct`, nor with each other."""
        taken, found = set(own), list[int]()
        for at in ranked:
            if len(found) == count:
                break
            if taken.isdisjoint(words := self._names[at].split()):
                found.append(at)
                taken.update(words if distinct else ())
        return np.array(found, dtype=np.int64)
