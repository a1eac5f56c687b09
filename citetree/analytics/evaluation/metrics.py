"""The measures of section 5 of the MRT paper. One that is undefined for its input is NaN."""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np
from scipy import stats
from scipy.sparse.csgraph import minimum_spanning_tree

from citetree.analytics.arrays import DECIMALS, Floats, unit_rows

Pair = tuple[Hashable, Hashable]


def spearman(one: Floats, other: Floats) -> float:
    one, other = one.round(DECIMALS), other.round(DECIMALS)
    if len(one) < 2 or not np.ptp(one) or not np.ptp(other):
        return math.nan
    return float(stats.spearmanr(one, other).statistic)


def neighbourhood_agreement(embeddings: Floats, similarity: Floats) -> float:
    """Spearman's ρ between the embeddings' cosines and equation 16, over distinct pairs."""
    unit = unit_rows(embeddings)
    distinct = np.triu_indices(len(unit), 1)
    return spearman((unit @ unit.T)[distinct], similarity[distinct])


def hit_rate(pairs: Iterable[Pair], track_of: Mapping[Hashable, int]) -> float:
    """The share of the pairs that are in one track, of those whose papers both have a track."""
    hits = [track_of[a] == track_of[b] for a, b in pairs if a in track_of and b in track_of]
    return sum(hits) / len(hits) if hits else math.nan


def adjusted_hit_rate(
    pairs: Iterable[Pair], track_of: Mapping[Hashable, int], references: Collection[Hashable]
) -> float:
    """(hit rate - chance) / (1 - chance). Chance is the hit rate of any two direct references.

    Where one track has them all, no pair can do better than chance, and the score is 0.
    """
    rate, chance = hit_rate(pairs, track_of), hit_rate(combinations(references, 2), track_of)
    return 0 * rate if chance == 1 else (rate - chance) / (1 - chance)


def spanning_tree_score(links: Iterable[tuple[int, int]], similarity: Floats) -> float:
    """The weight of a tree's links, as a share of that of the maximum spanning tree."""
    # Every cost is positive, since SciPy reads a zero as no edge.
    best = similarity[minimum_spanning_tree(np.triu(2 - similarity, 1)).nonzero()].sum()
    return float(sum(similarity[link] for link in links) / best) if best else math.nan


def inverse_label_distance(
    mentions: Sequence[Sequence[Collection[int]]], labels: Sequence[Sequence[Collection[int]]]
) -> float:
    """Equation 17: the mean over tracks of max_label mean_paper 1 / (1 + paragraphs between).

    For each track, `mentions` has the paragraphs that cite each of its papers, and `labels`
    those that use each of its labels. A track that the text never cites is left out.
    """

    def closeness(citing: Collection[int], using: Collection[int]) -> float:
        return max((1 / (1 + abs(a - b)) for a in citing for b in using), default=0)

    tracks = [
        max((sum(closeness(paper, label) for paper in papers) for label in its), default=0)
        / len(papers)
        for papers, its in zip(mentions, labels, strict=True)
        if papers
    ]
    return sum(tracks) / len(tracks) if tracks else math.nan


def label_overlap(labels: Iterable[Iterable[str]]) -> float:
    """Equation 18: the share of the tracks' labels that repeat another."""
    every = [label.casefold() for track in labels for label in track]
    return 1 - len(set(every)) / len(every) if every else math.nan


def ndcg(scores: Floats, gains: Floats, top: int) -> float:
    """Σ gain / log₂(1 + rank) over the first ranks, as a share of the best order's sum."""
    from sklearn.metrics import ndcg_score

    if len(gains) < 2 or not gains.any():
        return math.nan
    return float(ndcg_score([gains], [scores], k=top))


def auc(scores: Floats, labels: Floats) -> float:
    """The chance that a paper labelled 1 outscores one labelled 0; a tie counts half."""
    positive = labels > 0
    ones, zeros = positive.sum(), (~positive).sum()
    if not ones or not zeros:
        return math.nan
    return float((stats.rankdata(scores)[positive].sum() - ones * (ones + 1) / 2) / (ones * zeros))
