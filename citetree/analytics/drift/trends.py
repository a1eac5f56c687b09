"""The terms that rose and fell most, by frequency alone."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from citetree.analytics.arrays import Mask
from citetree.analytics.drift.vocabulary import Terms
from citetree.schema.drift import Term, VocabularyRecord
from citetree.schema.periods import Period

SHOWN = 15
_FEW = 5


def summary(
    terms: Terms, periods: Sequence[Period], compared: tuple[int, int], left_out: Mapping[str, int]
) -> VocabularyRecord:
    """Ranks by the log ratio of papers per word of text, less three standard errors.

    So a large change needs many papers behind it, and longer abstracts make nothing rise.
    The share of papers, which is what is shown, must move the same way.
    """
    before, after = compared
    early, late = terms.papers[:, before] + 0.5, terms.papers[:, after] + 0.5
    ratio = np.log(late / early * periods[before].words / periods[after].words)
    strength = np.abs(ratio) - 3 * np.sqrt(1 / early + 1 / late)
    listed = terms.listed
    order = np.argsort(-strength.round(9), kind="stable")
    shares = terms.papers / [period.papers for period in periods]
    rose = (ratio > 0) & (shares[:, after] > shares[:, before])
    fell = (ratio < 0) & (shares[:, after] < shares[:, before])

    def best(among: Mask) -> tuple[str, ...]:
        ranked = order[among[order]]
        # Past the first few, one that chance could have given is only padding.
        is_sure = (strength[ranked] > 0) | ~listed[ranked]
        return _distinct(terms, ranked[is_sure | (np.arange(len(ranked)) < _FEW)])

    return VocabularyRecord(
        tuple(periods),
        before,
        after,
        tuple(
            Term(terms.names[at], *(tuple(a[at].tolist()) for a in (terms.counts, terms.papers)))
            for at in np.flatnonzero(listed)
        ),
        terms.min_count,
        rising=best(listed & rose),
        falling=best(listed & fell),
        appeared=best(~listed & rose),
        vanished=best(~listed & fell),
        left_out=dict(sorted(left_out.items())),
    )


def _distinct(terms: Terms, ranked: Iterable[int]) -> tuple[str, ...]:
    """Passes over a term that is part of one already shown, or has one as its part."""
    shown: list[str] = []
    for name in (terms.names[at] for at in ranked):
        if not any(f" {name} " in f" {it} " or f" {it} " in f" {name} " for it in shown):
            shown.append(name)
        if len(shown) == SHOWN:
            break
    return tuple(shown)
