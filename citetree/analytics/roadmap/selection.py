"""Choosing a roadmap's papers from the query's ancestry."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat

import numpy as np

from citetree.analytics.arrays import Floats, Integers
from citetree.schema.roadmap import Ancestry
from citetree.schema.settings import RoadmapSettings

DAMPING = 0.85


def select(
    ancestry: Ancestry, settings: RoadmapSettings, citation_counts: Mapping[str, int]
) -> list[str]:
    """The ids of the query and its best ancestors, sorted.

    The query's own references come first, but leave deeper ancestors their share of the
    places. Nearer orders go before farther ones, which are pulled only to fill the roadmap.
    """
    ids = sorted(ancestry.orders)
    lists = (zip(repeat(citing), cited) for citing, cited in ancestry.references.items())
    pairs = numbered(chain.from_iterable(lists), ids)
    if settings.select == "pagerank" and settings.method == "paper":
        scores = pagerank(pairs, len(ids)).round(12)
    elif settings.select == "pagerank":
        # The paper's walk drains to the field's oldest classics. This one stays near the query.
        both_ways = np.vstack([pairs, pairs[:, ::-1]])
        scores = pagerank(both_ways, len(ids), start=ids.index(ancestry.root.id)).round(12)
    elif settings.select == "degree":
        scores = np.bincount(pairs.ravel(), minlength=len(ids)).astype(float)
    else:
        scores = np.array([citation_counts.get(paper_id, 0) for paper_id in ids], dtype=float)
    ranked = sorted(zip(map(ancestry.orders.get, ids), (-scores).tolist(), ids, strict=True))
    direct = [paper_id for order, _, paper_id in ranked if order == 1]
    deeper = [paper_id for _, _, paper_id in ranked[1 + len(direct) :]]
    # A set's members take no places.
    places = settings.papers - (not ancestry.root.keys)
    share = max(1, int(settings.direct_share * places + 1e-9))
    direct = direct[: max(share, places - len(deeper))]
    return sorted([ancestry.root.id, *direct, *deeper[: places - len(direct)]])


def pagerank(pairs: Integers, size: int, start: int | None = None) -> Floats:
    """r = d Pᵀr + (1 - d) s, for (citing, cited) pairs. Who cites nothing, cites as s does.

    s is even, or with a `start`, all on that paper.
    """
    citing, cited = pairs.T
    shares = 1 / np.bincount(citing, minlength=size)[citing]
    rank = restart = np.full(size, 1 / size) if start is None else 1.0 * (np.arange(size) == start)
    for _ in range(200):
        passed = DAMPING * np.bincount(cited, rank[citing] * shares, size)
        previous, rank = rank, passed + (1 - passed.sum()) * restart
        if np.abs(rank - previous).sum() < 1e-14:
            break
    return rank


def numbered(pairs: Iterable[tuple[str, str]], ids: Sequence[str]) -> Integers:
    """The pairs of two different papers among `ids`, as (m, 2) positions."""
    row = {paper_id: position for position, paper_id in enumerate(ids)}
    ends = map(row.get, chain.from_iterable(pairs), repeat(-1))
    rows = np.fromiter(ends, np.int64).reshape(-1, 2)
    inside: Integers = rows[(rows[:, 0] != rows[:, 1]) & (rows >= 0).all(axis=1)]
    return inside
