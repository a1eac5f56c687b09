"""The Chebyshev recurrence on SciPy, on torch's CPU and, where there is one, on CUDA.

It needs only numpy, scipy and torch. From the repository's root:

    python -m benchmarks.propagation [--nodes 1000000 --edges 10000000]
"""

import argparse
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch

from benchmarks import machine
from citetree.analytics.embedding.propagation import SpectralFilter, sparse_walk, to_torch


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--edges", type=int, default=1_000_000)
    parser.add_argument("--columns", type=int, default=64)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args(arguments)

    random = np.random.default_rng(0)
    walk = sparse_walk(random.integers(options.nodes, size=(options.edges, 2)), options.nodes)
    signal = random.normal(size=(options.nodes, options.columns))
    single = walk.astype(np.float32), signal.astype(np.float32)
    runs = {
        "scipy, float64": partial(SpectralFilter(), walk, signal),
        "scipy, float32": partial(SpectralFilter(), *single),
        "torch, cpu, float32": partial(_on_torch, "cpu", *single),
    }
    print(machine.described())
    if torch.cuda.is_available():
        print(torch.cuda.get_device_name())
        runs["torch, cuda, float32"] = partial(_on_torch, "cuda", *single)

    print(f"{options.nodes:,} nodes, {options.edges:,} edges, {options.columns} columns")
    results = {name: _best_of(options.repeats, run) for name, run in runs.items()}
    baseline, expected = results["scipy, float64"]
    for name, (seconds, result) in results.items():
        error = np.abs(result - expected).max()
        print(f"{name:22}{seconds:8.3f} s {baseline / seconds:7.1f}x   largest error {error:.0e}")


def _on_torch(device: str, walk: Any, signal: Any) -> Any:
    """Includes the transfers; copying the result back also waits for the GPU to finish."""
    on_device = to_torch(walk, device), torch.from_numpy(signal).to(device)
    return SpectralFilter()(*on_device).cpu().numpy()


def _best_of(repeats: int, run: Callable[[], Any]) -> tuple[float, Any]:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - start)
    return min(times), result


if __name__ == "__main__":
    main()
