"""TF-IDF over lemmas and their n-grams (equation 3)."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain
from typing import TypeVar

import numpy as np

from citetree.analytics.arrays import Floats, unit_rows
from citetree.analytics.text.tokens import Document
from citetree.analytics.text.wordlists import FUNCTION_WORDS

Term = TypeVar("Term", bound=Hashable)


def terms(document: Document, longest: int) -> list[str]:
    """Every n-gram of up to `longest` lemmas that crosses no punctuation or function word."""
    found = []
    for run in document.lemma_runs:
        ending_here: list[str] = []
        for lemma in run:
            if lemma in FUNCTION_WORDS:
                ending_here = []
            else:
                ending_here = [lemma, *(f"{term} {lemma}" for term in ending_here[: longest - 1])]
                found += ending_here
    return found


def tfidf(documents: Sequence[Document], longest: int, features: int) -> Floats:
    """Unit rows of tf × (1 + ln((1 + n) / (1 + df))), over the most frequent terms."""
    found = [terms(document, longest) for document in documents]
    totals = Counter(chain.from_iterable(found))
    # Sorted twice, so that ties fall alphabetically.
    vocabulary = sorted(sorted(totals), key=totals.__getitem__, reverse=True)[:features]
    counts = count_matrix(found, vocabulary)
    rarity = 1 + np.log((1 + len(documents)) / (1 + (counts > 0).sum(axis=0)))
    return unit_rows(counts * rarity)


def count_matrix(found: Sequence[Sequence[Term]], vocabulary: Sequence[Term]) -> Floats:
    """How often each document (row) has each term of the vocabulary (column)."""
    column = {term: index for index, term in enumerate(vocabulary)}
    counts = np.zeros((len(found), len(vocabulary)))
    for row, items in enumerate(found):
        columns = np.array([column[term] for term in items if term in column], dtype=np.int64)
        counts[row] = np.bincount(columns, minlength=len(vocabulary))
    return counts
