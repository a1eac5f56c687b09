"""How far terms keep each other's company."""

from collections.abc import Iterable

import numpy as np

from citetree.analytics.arrays import Floats, Integers
from citetree.analytics.drift.texts import Text
from citetree.analytics.drift.vocabulary import Terms

# A passage is about as long as an abstract, so that full text and abstracts behave alike.
_SENTENCES = 10
_PASSAGES_AT_ONCE = 1000


def correlations(texts: Iterable[Text], terms: Terms, chosen: Integers) -> Floats:
    """Pearson's r between the chosen terms' presence in passages, over all periods."""
    column_of = np.full(len(terms.names), -1)
    column_of[chosen] = np.arange(len(chosen))
    together = np.zeros((len(chosen), len(chosen)))
    waiting: list[np.ndarray] = []
    passages = 0

    def count_waiting() -> None:
        present = np.array(waiting, dtype=np.float32).reshape(-1, len(chosen))
        np.add(together, present.T @ present, out=together)
        waiting.clear()

    for text in texts:
        uses, sentences = terms.located(text), len(text.prose.sentences)
        parts = max(1, round(sentences / _SENTENCES))
        # The last column takes the terms that were not chosen.
        table = np.zeros((parts, len(chosen) + 1), dtype=bool)
        table[uses.sentences * parts // sentences, column_of[uses.terms]] = True
        waiting.extend(table[:, :-1])
        passages += parts
        if len(waiting) >= _PASSAGES_AT_ONCE:
            count_waiting()
    count_waiting()
    shares = together.diagonal() / passages
    together /= passages
    together -= np.outer(shares, shares)
    deviations = np.sqrt(np.maximum(shares * (1 - shares), 1e-12))
    together /= np.outer(deviations, deviations)
    return together
