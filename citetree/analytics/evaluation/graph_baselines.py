"""Embeddings from citations alone, with the settings under the paper's Table 3."""

import numpy as np

from citetree.analytics.arrays import Floats, Integers
from citetree.analytics.embedding.reduction import reduced

WALKS_A_NODE = 60
WALK_LENGTH = 20
WINDOW = 5
NEGATIVES = 5
STEPS = 100
RATE = 0.2


def prone_start(adjacency: Floats, dimensions: int) -> Floats:
    """ProNE before its propagation: the factors of ln Pᵢⱼ - ln noiseⱼ, on the edges."""
    walk = _walk(adjacency)
    return reduced(np.log(walk / _noise(walk), where=walk > 0, out=0 * walk), dimensions)


def node2vec(adjacency: Floats, dimensions: int, seed: int) -> Floats:
    """Skip-gram with negative sampling on unbiased walks (p = q = 1).

    A roadmap's graph is small, so each AdaGrad step takes the gradient of the whole loss,
    -Σ pairsᵢⱼ ln σ(uᵢ·vⱼ) - Σ negativesᵢⱼ ln σ(-uᵢ·vⱼ), where word2vec would sample it.
    """
    random = np.random.default_rng(seed)
    pairs = _pairs_in_window(_walks(_walk(adjacency), random), len(adjacency))
    drawn = pairs + NEGATIVES * np.outer(pairs.sum(axis=1), _noise(pairs))
    vectors = random.normal(scale=0.1, size=(2, len(adjacency), dimensions))
    squares = np.full_like(vectors, 1e-12)
    for _ in range(STEPS):
        nodes, contexts = vectors
        errors = pairs - drawn * (1 + np.tanh(nodes @ contexts.T / 2)) / 2
        gradient = np.array([errors @ contexts, errors.T @ nodes])
        squares += gradient**2
        vectors += RATE * gradient / np.sqrt(squares)
    return np.asarray(vectors[0])


def _walk(adjacency: Floats) -> Floats:
    """A paper with no neighbour stays where it is."""
    linked = adjacency + np.diag(~adjacency.any(axis=1))
    walk: Floats = linked / linked.sum(axis=1, keepdims=True)
    return walk


def _noise(counts: Floats) -> Floats:
    weights = counts.sum(axis=0) ** 0.75
    shares: Floats = weights / weights.sum()
    return shares


def _walks(walk: Floats, random: np.random.Generator) -> Integers:
    """As (steps, walks)."""
    rows, columns = walk.nonzero()
    degrees = np.bincount(rows)
    firsts = degrees.cumsum() - degrees
    steps = [np.repeat(np.arange(len(walk)), WALKS_A_NODE)]
    while len(steps) < WALK_LENGTH:
        steps.append(columns[firsts[steps[-1]] + random.integers(degrees[steps[-1]])])
    return np.array(steps)


def _pairs_in_window(walks: Integers, size: int) -> Floats:
    cells = [(walks[:-gap] * size + walks[gap:]).ravel() for gap in range(1, WINDOW + 1)]
    counts = np.bincount(np.concatenate(cells), minlength=size**2).reshape(size, size)
    return (counts + counts.T).astype(float)
