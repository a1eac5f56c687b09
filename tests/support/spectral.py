"""The propagation worked out the slow way. Needs only numpy."""

import numpy as np


def random_pairs(size, count, seed=0):
    """With repeats, mutual pairs and self-citations; the last node stays isolated."""
    return np.random.default_rng(seed).integers(size - 1, size=(count, 2))


def exactly_filtered(pairs, signal, mu=0.2, theta=0.5):
    """D⁻¹A (I - U g(Λ) U⁻¹) X, by eigendecomposition of the symmetric form of L."""
    size = len(signal)
    adjacency = np.eye(size)
    for a, b in pairs:
        adjacency[a, b] = adjacency[b, a] = 1
    root = np.sqrt(adjacency.sum(axis=1))[:, None]
    values, vectors = np.linalg.eigh(np.eye(size) - adjacency / root / root.T)
    gain = np.exp(-theta * ((values - mu) ** 2 / 2 - 1))
    modulated = (vectors / root * gain) @ (vectors * root).T
    return adjacency / root**2 @ (signal - modulated @ signal)


def unit(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)
