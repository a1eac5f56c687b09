"""Every paper's place in the whole graph: its own text, and its surroundings'."""

from typing import NamedTuple

import numpy as np

from citetree.analytics.arrays import Integers, Mask
from citetree.analytics.embedding.encoder import Vectors
from citetree.analytics.embedding.projection import to_unit_rows
from citetree.analytics.embedding.propagation import SpectralFilter, Walk
from citetree.schema.progress import Progress
from citetree.schema.settings import Device

# The surroundings' weight beside a paper's own text. A search often describes one paper, which
# its neighbours must not drown. benchmarks/similar.py measures both.
FOR_PAPERS, FOR_QUERIES = 2.0, 0.5
# Long enough to tell apart papers far from any text, too short to disturb those near one.
_PLACEHOLDER_LENGTH = 0.1
# Scores are compared at this many decimals, so that float32's noise seldom breaks a tie.
_DECIMALS = 5


class Places(NamedTuple):
    """Unit rows, to compare with another paper's and with a query's text."""

    for_papers: Vectors
    for_queries: Vectors
    # 0 wherever citations lead to some text. Each other component has its own number, as its
    # vectors mean nothing outside it.
    islands: Integers


def place(text: Vectors, pairs: Integers, device: Device, progress: Progress) -> Places:
    """x = unit(t + w s), with s = unit(-Propagate(t)), for (n, d) rows t of length one or zero.

    The MRT paper keeps s alone. The sign undoes that of its filter, whose gain is negative on
    smooth signals. A paper with no text starts from a short random t, which stands in for a
    dimension of its own, and then from the s that this gives it.
    """
    silent = np.asarray(~text.any(axis=1))
    around = _surroundings(Walk(pairs, len(text), device), text, silent, progress)
    islands = _islands(pairs, silent)
    return Places(mixed(text, around, FOR_PAPERS), mixed(text, around, FOR_QUERIES), islands)


def mixed(text: Vectors, around: Vectors, weight: float) -> Vectors:
    total = np.float32(weight) * around
    total += text
    return to_unit_rows(total)


def place_one(text: Vectors, neighbours: Vectors) -> Vectors:
    """For a (1, d) text that came later: one step of the walk stands in for the filter."""
    return mixed(text, to_unit_rows(text + neighbours.sum(axis=0)), FOR_PAPERS)


def closest(vectors: Vectors, to: Vectors, among: Mask, count: int) -> list[tuple[int, float]]:
    """(row, cosine) of the nearest rows whose cosine is positive. Of equals, the first leads."""
    scores = (vectors @ to).round(_DECIMALS)
    rows = np.flatnonzero(among & (scores > 0))
    if len(rows) > count:
        rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
    best = rows[np.argsort(-scores[rows], kind="stable")[:count]]
    return list(zip(best.tolist(), scores[best].tolist(), strict=True))


def _surroundings(walk: Walk, text: Vectors, silent: Mask, progress: Progress) -> Vectors:
    def propagated(signal: Vectors) -> Vectors:
        filtered = walk.filtered(signal, SpectralFilter())
        filtered *= -1
        return to_unit_rows(filtered)

    progress(0, 2)
    if silent.any():
        text = text.copy()
        text[silent] = _PLACEHOLDER_LENGTH * _random_rows(int(silent.sum()), text.shape[1])
        text[silent] = propagated(text)[silent]
        progress(1, 2)
    around = propagated(text)
    progress(2, 2)
    return around


def _random_rows(count: int, width: int) -> Vectors:
    return to_unit_rows(np.random.default_rng(0).standard_normal((count, width), np.float32))


def _islands(pairs: Integers, silent: Mask) -> Integers:
    from scipy import sparse

    size = len(silent)
    links = sparse.coo_array((np.ones(len(pairs), bool), pairs.T), shape=(size, size))
    _, components = sparse.csgraph.connected_components(links, directed=False)
    return np.where(np.isin(components, components[~silent]), 0, components + 1).astype(np.int64)
