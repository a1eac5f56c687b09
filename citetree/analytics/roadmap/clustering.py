"""Kernel k-means (equations 7 and 8)."""

import numpy as np

from citetree.analytics.arrays import DECIMALS, Floats, Integers, symmetric

RESTARTS = 30
MAX_ROUNDS = 30


def affinity(
    embeddings: Floats, citations: Integers, together: Integers, alpha: float, beta: float
) -> Floats:
    """K = XXᵀ + αA + βΦ, for the pairs that cite each other (A) and belong together (Φ)."""
    size = len(embeddings)
    kernel: Floats = embeddings @ embeddings.T
    kernel += alpha * symmetric(citations, size) + beta * symmetric(together, size)
    return kernel.round(DECIMALS)


def distances(kernel: Floats, assignment: Integers, clusters: int) -> Floats:
    """‖xᵢ - m_C‖² = Kᵢᵢ - 2 Σ_{j∈C} Kᵢⱼ / |C| + Σ_{j,j'∈C} Kⱼⱼ' / |C|², as (n, clusters)."""
    members = np.eye(clusters)[assignment]
    weights = members / members.sum(axis=0)
    means = kernel @ weights
    squared: Floats = kernel.diagonal()[:, None] - 2 * means + (weights * means).sum(axis=0)
    return squared.round(DECIMALS)


def kernel_kmeans(kernel: Floats, clusters: int, seed: int) -> Integers:
    """Each row's cluster. No cluster is empty; there are fewer only if too few rows differ.

    K is not positive definite, so the rounds may cycle instead of settling: they are capped,
    and the best assignment seen in any round of any restart is kept.
    """
    random = np.random.default_rng(seed)
    best, best_cost = np.zeros(len(kernel), dtype=np.int64), np.inf
    for _ in range(RESTARTS):
        assignment = _spread_out(kernel, clusters, random)
        found = int(assignment.max()) + 1
        seen: set[bytes] = set()
        while len(seen) < MAX_ROUNDS and assignment.tobytes() not in seen:
            seen.add(assignment.tobytes())
            squared = distances(kernel, assignment, found)
            cost = squared[np.arange(len(kernel)), assignment].sum().round(DECIMALS - 3)
            if cost < best_cost:
                best, best_cost = assignment, cost
            assignment = _nearest_with_none_empty(squared)
    return best


def _spread_out(kernel: Floats, clusters: int, random: np.random.Generator) -> Integers:
    """k-means++ on K's rows. Unlike K's own distances, theirs are never negative."""
    lengths = (kernel**2).sum(axis=1)
    columns: list[Floats] = []
    weights = np.ones(len(kernel))
    while len(columns) < clusters and weights.any():
        centre = random.choice(len(kernel), p=weights / weights.sum())
        columns.append((lengths + lengths[centre] - 2 * kernel @ kernel[centre]).round(6).clip(0))
        weights = np.min(columns, axis=0)
    assignment: Integers = np.argmin(columns, axis=0)
    return assignment


def _nearest_with_none_empty(squared: Floats) -> Integers:
    """An emptied cluster takes the row that fits worst among those that can be spared."""
    clusters = squared.shape[1]
    assignment: Integers = squared.argmin(axis=1)
    for empty in np.flatnonzero(np.bincount(assignment, minlength=clusters) == 0):
        can_leave = np.bincount(assignment)[assignment] > 1
        assignment[np.where(can_leave, squared.min(axis=1), -np.inf).argmax()] = empty
    return assignment
