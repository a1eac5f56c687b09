"""ProNE's spectral propagation (equation 6), for NumPy, SciPy and torch matrices alike."""

import math
import warnings
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from citetree.analytics.arrays import Floats, Integers, symmetric
from citetree.analytics.embedding import devices
from citetree.schema.settings import Device

# Up to here a dense product is quicker than importing scipy.sparse.
DENSE_UP_TO_NODES = 300
# Below this, starting CUDA takes longer than the whole job on a CPU.
GPU_FROM_NODES = 100_000

Signal = TypeVar("Signal")


@dataclass(frozen=True)
class SpectralFilter:
    """X <- P (I - g(L)) X, where P = D⁻¹(A + I) is the random walk and L = I - P.

    g(λ) = exp(-θz) with z = (λ - μ)²/2 - 1. As z lies in [-1, 1], g has the Chebyshev series

        g = I₀(θ) T₀(z) + 2 Σ_{k=1}^{order-1} (-1)ᵏ Iₖ(θ) Tₖ(z)

    with Iₖ the modified Bessel functions, so no eigendecomposition is needed. The self-loops,
    on which the paper is silent, keep a paper with no neighbour defined.
    """

    order: int = 10
    mu: float = 0.2
    theta: float = 0.5

    def coefficients(self) -> list[float]:
        return [(2 if k else 1) * (-1) ** k * _bessel_i(k, self.theta) for k in range(self.order)]

    def __call__(self, walk: Any, signal: Signal) -> Signal:
        """Filters an (n, d) signal with the (n, n) walk, using only @, + and scaling."""

        def shifted(x: Any) -> Any:
            return (1 - self.mu) * x - walk @ x

        def z(x: Any) -> Any:
            return 0.5 * shifted(shifted(x)) - x

        first, second, *others = self.coefficients()
        previous: Any = signal
        current = z(previous)
        modulated = first * previous + second * current
        for coefficient in others:
            previous, current = current, 2 * z(current) - previous
            modulated += coefficient * current
        filtered: Signal = walk @ (signal - modulated)
        return filtered


class Walk:
    """The random walk on an undirected graph, held where its products run best."""

    def __init__(self, pairs: Integers, size: int, device: Device = "cpu") -> None:
        self._on_gpu = devices.resolve(device, worth_a_gpu=size >= GPU_FROM_NODES) == "cuda"
        if self._on_gpu:
            self._matrix = to_torch(sparse_walk(pairs, size), "cuda")
        elif size <= DENSE_UP_TO_NODES:
            looped = symmetric(pairs, size) + np.eye(size)
            self._matrix = looped / looped.sum(axis=1, keepdims=True)
        else:
            self._matrix = sparse_walk(pairs, size)

    def filtered(self, signal: Floats, spectral_filter: SpectralFilter) -> Floats:
        if not self._on_gpu:
            return spectral_filter(self._matrix, signal)
        import torch

        on_gpu = torch.as_tensor(signal, dtype=self._matrix.dtype, device="cuda")
        return np.asarray(spectral_filter(self._matrix, on_gpu).cpu().numpy())


def sparse_walk(pairs: Integers, size: int) -> Any:
    """D⁻¹(A + I) as a SciPy CSR array. Repeated, mutual and self-citations count once."""
    from scipy import sparse

    loops = np.arange(size)
    rows = np.concatenate([pairs[:, 0], pairs[:, 1], loops])
    columns = np.concatenate([pairs[:, 1], pairs[:, 0], loops])
    walk = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(size, size))
    walk.sum_duplicates()
    degrees = np.diff(walk.indptr)
    walk.data = np.repeat(1 / degrees, degrees)
    return walk


def to_torch(matrix: Any, device: str) -> Any:
    """A SciPy CSR array as a torch CSR tensor of the same precision."""
    import torch

    parts = (torch.from_numpy(part) for part in (matrix.indptr, matrix.indices, matrix.data))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse (CSR tensor support|invariant checks)")
        return torch.sparse_csr_tensor(*parts, size=matrix.shape, check_invariants=True).to(device)


def _bessel_i(k: int, x: float) -> float:
    """By its power series: importing scipy.special would cost a roadmap a quarter of a second."""
    terms = (
        (x / 2) ** (2 * m + k) / (math.factorial(m) * math.factorial(m + k)) for m in range(40)
    )
    return math.fsum(terms)
