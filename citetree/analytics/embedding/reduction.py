"""The SVD that follows each propagation."""

import numpy as np

from citetree.analytics.arrays import DECIMALS, Floats, unit_rows

# Up to here, finding every eigenvector is quicker than importing scipy.linalg.
_ALL_UP_TO_ROWS = 800


def reduced(matrix: Floats, dimensions: int) -> Floats:
    """Unit rows of U √Σ, for the largest singular values of an (n, d) matrix.

    U comes from the smaller Gram matrix: M Mᵀ gives it, and Mᵀ M gives V, with U Σ = M V. Each
    column's largest entry is made positive, since the signs otherwise differ between machines.
    """
    rows, columns = matrix.shape
    if dimensions <= columns < rows:
        squares, right = _leading(matrix.T @ matrix, dimensions)
        vectors = matrix @ right / np.sqrt(np.where(squares > 0, squares, np.inf))
    else:
        squares, vectors = _leading(matrix @ matrix.T, dimensions)
    largest = np.abs(vectors).round(DECIMALS).argmax(axis=0)
    signs = np.sign(vectors[largest, np.arange(vectors.shape[1])])
    return unit_rows(vectors * signs * squares**0.25)


def _leading(gram: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues, in falling order, and their vectors."""
    size = len(gram)
    if size <= max(_ALL_UP_TO_ROWS, count):
        values, vectors = np.linalg.eigh(gram)
    else:
        from scipy.linalg import eigh

        values, vectors = eigh(gram, subset_by_index=(size - count, size - 1))
    values, vectors = values[::-1][:count], vectors[:, ::-1][:, :count]
    # Past the matrix's rank there is only rounding noise, which the root would magnify.
    return np.where(values > 1e-12 * values[0], values, 0), vectors
