"""Kernel k-means (equations 7 and 8). All restarts run at once, as rows of one array."""

import numpy as np

from citetree.analytics.arrays import DECIMALS, Floats, Integers, Mask, symmetric

# n rows get this many restarts over √n: 20 for a roadmap of 100 papers, and 4 for one of 2000.
RESTARTS = 200
MAX_ROUNDS = 6


def affinity(
    embeddings: Floats, citations: Integers, together: Floats, alpha: float, beta: float
) -> Floats:
    """K = XXᵀ + αA + βΦ, for the pairs that cite each other (A) and belong together (Φ)."""
    kernel: Floats = embeddings @ embeddings.T
    kernel += alpha * symmetric(citations, len(embeddings)) + beta * together
    return kernel.round(DECIMALS)


def distances(kernel: Floats, assignment: Integers) -> Floats:
    """‖xᵢ - m_C‖² = Kᵢᵢ - 2 Σ_{j∈C} Kᵢⱼ / |C| + Σ_{j,j'∈C} Kⱼⱼ' / |C|², as (..., clusters, n)."""
    members = _members(assignment)
    return _distances_from_sums(kernel, members, members @ kernel).round(DECIMALS)


def cost(kernel: Floats, assignment: Integers) -> float:
    """The sum of every row's squared distance to its own cluster's centre."""
    squared = distances(kernel, assignment)
    return round(float(squared[assignment, np.arange(len(kernel))].sum()), DECIMALS - 3)


def kernel_kmeans(kernel: Floats, clusters: int, seed: int) -> Integers:
    """Each row's cluster. No cluster is empty; there are fewer only if too few rows differ.

    K is not positive definite, so the usual rounds may cycle instead of settling. They are
    capped, and followed by moves of single rows, which cannot cycle. The best restart wins.
    """
    return min(restarts(kernel, clusters, seed), key=lambda assignment: cost(kernel, assignment))


def restarts(kernel: Floats, clusters: int, seed: int) -> list[Integers]:
    """A local optimum from each of several starts."""
    count = round(RESTARTS / len(kernel) ** 0.5)
    assignments = _spread_out(kernel, clusters, count, np.random.default_rng(seed))
    for _ in range(MAX_ROUNDS):
        nearest = distances(kernel, assignments).argmin(axis=1)
        # A round that would empty a cluster is left to the single moves.
        keeps_all = _members(nearest).any(axis=2).sum(axis=1) > assignments.max()
        assignments[keeps_all] = nearest[keeps_all]
    return list(_settled(kernel, assignments, np.zeros(len(kernel), dtype=bool)))


def single_moves(kernel: Floats, assignment: Integers, pinned: Mask) -> Integers:
    """The assignment after every move of one row, not pinned, that lowers the cost."""
    settled: Integers = _settled(kernel, assignment[None].copy(), pinned)[0]
    return settled


def _settled(kernel: Floats, assignments: Integers, pinned: Mask) -> Integers:
    """Hartigan's method, in place: each run makes its best move until none saves anything."""
    runs = np.arange(len(assignments))
    members = _members(assignments)
    sums = members @ kernel
    while len(runs):
        savings = np.where(pinned, 0, _savings(kernel, members, sums)).reshape(len(runs), -1)
        going = savings.max(axis=1) > 0
        target, row = np.divmod(savings.argmax(axis=1)[going], len(kernel))
        runs, members, sums = runs[going], members[going], sums[going]
        each = np.arange(len(runs))
        for cluster, sign in ((assignments[runs, row], -1), (target, 1)):
            members[each, cluster, row] += sign
            sums[each, cluster] += sign * kernel[row]
        assignments[runs, row] = target
    return assignments


def _savings(kernel: Floats, members: Floats, sums: Floats) -> Floats:
    """Moving x from A to B saves |A|/(|A|-1) d²(x, A) - |B|/(|B|+1) d²(x, B). A keeps its last."""
    sizes = members.sum(axis=2, keepdims=True)
    squared = _distances_from_sums(kernel, members, sums)
    leaving = (members * squared * (sizes / (sizes - 1).clip(1))).sum(axis=1, keepdims=True)
    can_leave = (members * (sizes > 1)).sum(axis=1, keepdims=True)
    savings: Floats = (leaving - squared * (sizes / (sizes + 1))) * (can_leave * (1 - members))
    return savings.round(DECIMALS - 3)


def _members(assignment: Integers) -> Floats:
    clusters = np.arange(assignment.max() + 1)[:, None]
    members: Floats = (assignment[..., None, :] == clusters).astype(float)
    return members


def _distances_from_sums(kernel: Floats, members: Floats, sums: Floats) -> Floats:
    sizes = members.sum(axis=-1, keepdims=True)
    within = (members * sums).sum(axis=-1, keepdims=True)
    squared: Floats = kernel.diagonal() - sums * (2 / sizes) + within / sizes**2
    return squared


def _spread_out(kernel: Floats, clusters: int, runs: int, random: np.random.Generator) -> Integers:
    """k-means++ on K's rows. Unlike K's own distances, theirs are never negative."""
    lengths = (kernel**2).sum(axis=1)
    to_centres: list[Floats] = []
    weights = np.ones((runs, len(kernel)))
    while len(to_centres) < clusters and weights.any(axis=1).all():
        shares = weights.cumsum(axis=1)
        centres = (shares > random.random((runs, 1)) * shares[:, -1:]).argmax(axis=1)
        squared = lengths + lengths[centres, None] - 2 * kernel[centres] @ kernel
        to_centres.append(squared.round(6).clip(0))
        weights = np.min(to_centres, axis=0)
    assignments: Integers = np.argmin(to_centres, axis=0)
    return assignments
