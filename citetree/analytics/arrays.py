"""Array types, and the small operations that several stages share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]

# Scores are compared at this many decimals, so that rounding noise never breaks a tie.
DECIMALS = 9


def unit_rows(matrix: Floats) -> Floats:
    """Rows scaled to length one; a row of zeros, or of rounding noise, becomes zeros."""
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    scaled: Floats = np.divide(matrix, lengths, out=np.zeros_like(matrix), where=lengths > 1e-10)
    return scaled


def symmetric(pairs: Integers, size: int) -> Floats:
    """The dense 0/1 matrix of undirected (m, 2) pairs, with an empty diagonal."""
    matrix = np.zeros((size, size))
    matrix[pairs[:, 0], pairs[:, 1]] = matrix[pairs[:, 1], pairs[:, 0]] = 1
    np.fill_diagonal(matrix, 0)
    return matrix
