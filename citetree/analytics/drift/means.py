"""Each term's mean contextual embedding in each period, in one pass (sections II-B and II-C)."""

from collections.abc import Iterable
from typing import IO

import numpy as np

from citetree.analytics.arrays import Floats, Integers
from citetree.analytics.drift.texts import Text
from citetree.analytics.drift.vocabulary import Terms
from citetree.analytics.embedding import packing
from citetree.analytics.embedding.encoder import Vectors
from citetree.analytics.embedding.words import mean_of_rows

# A text, and a vector for each of its content words.
Encoded = tuple[Text, Vectors]


class PaperVectors:
    """A term's vector in each paper that uses it, in a file, so that memory holds one term's."""

    def __init__(self, file: IO[bytes], papers: Integers) -> None:
        self._file = file
        self._papers = papers
        self._first = (papers.cumsum() - papers.ravel()).reshape(papers.shape)
        self._written = np.zeros_like(papers)
        self._row_bytes = 0

    def add(self, terms: Integers, period: int, vectors: Vectors) -> None:
        packed = packing.pack(vectors)
        self._row_bytes = packed.shape[1]
        places = self._first[terms, period] + self._written[terms, period]
        self._written[terms, period] += 1
        for place, row in zip(places.tolist(), packed, strict=True):
            self._file.seek(place * self._row_bytes)
            self._file.write(row.tobytes())

    def of(self, term: int, period: int) -> Vectors:
        rows = int(self._papers[term, period])
        self._file.seek(int(self._first[term, period]) * self._row_bytes)
        return packing.unpack(self._file.read(rows * self._row_bytes), rows)


def mean_vectors(
    encoded: Iterable[Encoded], terms: Terms, by_paper: PaperVectors | None
) -> tuple[Floats, Floats]:
    """The (term, period, d) means, zero where a term is unused, and the centre of all uses.

    The paper averages over uses. Given `by_paper`, each paper counts once instead, so that no
    single paper makes a word's meaning, and its vectors are kept there for the test.
    """
    sums = np.zeros(0)
    for text, words in encoded:
        uses = terms.located(text)
        if not len(uses.terms):
            continue
        if not sums.size:
            sums = np.zeros((*terms.counts.shape, words.shape[1]))
        order = np.argsort(uses.terms, kind="stable")
        rows, starts, times = np.unique(uses.terms[order], return_index=True, return_counts=True)
        vectors = np.add.reduceat(mean_of_rows(words, uses.first[order], uses.end[order]), starts)
        if by_paper:
            vectors /= times[:, None]
            by_paper.add(rows, text.period, vectors)
        sums[rows, text.period] += vectors
    weights = terms.papers if by_paper else terms.counts
    centre = sums.sum(axis=(0, 1)) / weights.sum()
    sums /= np.maximum(weights, 1)[:, :, None]
    return sums, centre
