"""The SVD that follows each propagation."""

import numpy as np

from citetree.analytics.arrays import DECIMALS, Floats, unit_rows


def reduced(matrix: Floats, dimensions: int) -> Floats:
    """Unit rows of U √Σ, for the largest singular values of an (n, d) matrix.

    U comes from the n × n Gram matrix, which is the small one in a roadmap. Each column's
    largest entry is made positive, since the signs otherwise differ between machines.
    """
    squares, vectors = np.linalg.eigh(matrix @ matrix.T)
    squares, vectors = squares[::-1][:dimensions], vectors[:, ::-1][:, :dimensions]
    # Past the matrix's rank there is only rounding noise, which the root would magnify.
    squares = np.where(squares > 1e-12 * squares[0], squares, 0)
    largest = np.abs(vectors).round(DECIMALS).argmax(axis=0)
    signs = np.sign(vectors[largest, np.arange(vectors.shape[1])])
    return unit_rows(vectors * signs * squares**0.25)
