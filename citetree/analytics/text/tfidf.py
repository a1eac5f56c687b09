"""TF-IDF over lemmas and their n-grams (equation 3)."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from itertools import chain, repeat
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
            elif not ending_here:
                ending_here = [lemma]
                found.append(lemma)
            else:
                ending_here = [lemma, *[f"{term} {lemma}" for term in ending_here[: longest - 1]]]
                found += ending_here
    return found


def tfidf(documents: Sequence[Document], longest: int, features: int) -> Floats:
    """Unit rows of tf × (1 + ln((1 + n) / (1 + df))), over the most frequent terms."""
    found = [document.once(terms, longest) for document in documents]
    totals = Counter(chain.from_iterable(found))
    # Sorted twice, so that ties fall alphabetically.
    vocabulary = sorted(sorted(totals), key=totals.__getitem__, reverse=True)[:features]
    counts = count_matrix(found, vocabulary)
    rarity = 1 + np.log((1 + len(documents)) / (1 + (counts > 0).sum(axis=0)))
    return unit_rows(counts * rarity)


def count_matrix(found: Sequence[Collection[Term]], vocabulary: Sequence[Term]) -> Floats:
    """How often each document (row) has each term of the vocabulary (column)."""
    column = {term: index for index, term in enumerate(vocabulary)}
    columns = np.fromiter(map(column.get, chain.from_iterable(found), repeat(-1)), np.int64)
    rows = np.repeat(np.arange(len(found)), [len(items) for items in found])
    cells = (rows * len(vocabulary) + columns)[columns >= 0]
    counts = np.bincount(cells, minlength=len(found) * len(vocabulary))
    return counts.reshape(len(found), len(vocabulary)).astype(float)
