"""Kernel k-means (equations 7 and 8)."""

import numpy as np

from citetree.analytics.arrays import DECIMALS, Floats, Integers, Mask, symmetric

MAX_RESTARTS = 30
# Large roadmaps restart less often: about this many rows are clustered in all.
RESTART_ROWS = 6000
MAX_ROUNDS = 20


def affinity(
    embeddings: Floats, citations: Integers, together: Floats, alpha: float, beta: float
) -> Floats:
    """K = XXᵀ + αA + βΦ, for the pairs that cite each other (A) and belong together (Φ)."""
    kernel: Floats = embeddings @ embeddings.T
    kernel += alpha * symmetric(citations, len(embeddings)) + beta * together
    return kernel.round(DECIMALS)


def distances(kernel: Floats, assignment: Integers) -> Floats:
    """‖xᵢ - m_C‖² = Kᵢᵢ - 2 Σ_{j∈C} Kᵢⱼ / |C| + Σ_{j,j'∈C} Kⱼⱼ' / |C|², as (n, clusters)."""
    members = np.eye(assignment.max() + 1)[assignment]
    return _distances_from_sums(kernel, members, kernel @ members).round(DECIMALS)


def cost(kernel: Floats, assignment: Integers) -> float:
    """The sum of every row's squared distance to its own cluster's centre."""
    squared = distances(kernel, assignment)
    return round(float(squared[np.arange(len(kernel)), assignment].sum()), DECIMALS - 3)


def kernel_kmeans(kernel: Floats, clusters: int, seed: int) -> Integers:
    """Each row's cluster. No cluster is empty; there are fewer only if too few rows differ.

    K is not positive definite, so the usual rounds may cycle instead of settling. They are
    capped, and followed by moves of single rows, which cannot cycle. The best restart wins.
    """
    random = np.random.default_rng(seed)
    restarts = min(MAX_RESTARTS, max(3, RESTART_ROWS // len(kernel)))
    starts = (_spread_out(kernel, clusters, random) for _ in range(restarts))
    results = (single_moves(kernel, _rounds(kernel, start)) for start in starts)
    return min(results, key=lambda assignment: cost(kernel, assignment))


def _rounds(kernel: Floats, assignment: Integers) -> Integers:
    """Sends every row to its nearest centre, until an assignment comes round again."""
    seen: set[bytes] = set()
    while len(seen) < MAX_ROUNDS and assignment.tobytes() not in seen:
        seen.add(assignment.tobytes())
        assignment = _nearest_with_none_empty(distances(kernel, assignment))
    return assignment


def single_moves(kernel: Floats, assignment: Integers, pinned: Mask | None = None) -> Integers:
    """Hartigan's method: moving x from A to B saves |A|/(|A|-1) d²(x, A) - |B|/(|B|+1) d²(x, B)."""
    rows = np.arange(len(kernel))
    members = np.eye(assignment.max() + 1)[assignment]
    sums = kernel @ members
    while True:
        sizes = members.sum(axis=0)
        squared = _distances_from_sums(kernel, members, sums)
        own = sizes[assignment]
        leaving = np.where(own > 1, squared[rows, assignment] * own / (own - 1).clip(1), -np.inf)
        savings = (leaving[:, None] - squared * sizes / (sizes + 1)).round(DECIMALS - 3)
        savings[rows, assignment] = 0
        if pinned is not None:
            savings[pinned] = 0
        row, target = divmod(int(savings.argmax()), len(sizes))
        if savings[row, target] <= 0:
            return assignment
        for cluster, sign in ((assignment[row], -1), (target, 1)):
            members[row, cluster] += sign
            sums[:, cluster] += sign * kernel[row]
        assignment[row] = target


def _distances_from_sums(kernel: Floats, members: Floats, sums: Floats) -> Floats:
    sizes = members.sum(axis=0)
    within = (members * sums).sum(axis=0)
    squared: Floats = kernel.diagonal()[:, None] - 2 * sums / sizes + within / sizes**2
    return squared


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
