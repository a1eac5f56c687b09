"""ProNE's Chebyshev recurrence in SciPy, against citetree's on the CPU and on any CUDA device.

It needs only numpy and scipy, and torch for a GPU. From the repository's root:

    python -m benchmarks.propagation [--nodes 1000000 --edges 10000000]
"""

import argparse
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from benchmarks import machine
from citetree.analytics.embedding import devices
from citetree.analytics.embedding.propagation import SpectralFilter, Walk, sparse_walk

BASELINE = "SciPy recurrence, float64"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--edges", type=int, default=1_000_000)
    parser.add_argument("--columns", type=int, default=64)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args(arguments)

    random = np.random.default_rng(0)
    pairs = random.integers(options.nodes, size=(options.edges, 2))
    signal = random.normal(size=(options.nodes, options.columns))
    runs = {BASELINE: partial(SpectralFilter(), sparse_walk(pairs, options.nodes), signal)}
    print(machine.described())
    for device in sorted({"cpu", devices.resolve("auto")}):
        # On a GPU this includes the transfers, and so waits for it to finish.
        filtered = Walk(pairs, options.nodes, device).filtered
        runs[f"citetree, {device}, float32"] = partial(
            filtered, signal.astype(np.float32), SpectralFilter()
        )
        if device == "cuda":
            import torch

            print(torch.cuda.get_device_name())

    print(f"{options.nodes:,} nodes, {options.edges:,} edges, {options.columns} columns")
    results = {name: _best_of(options.repeats, run) for name, run in runs.items()}
    baseline, expected = results[BASELINE]
    for name, (seconds, result) in results.items():
        error = np.abs(result - expected).max()
        print(f"{name:26}{seconds:8.3f} s {baseline / seconds:7.1f}x   largest error {error:.0e}")


def _best_of(repeats: int, run: Callable[[], Any]) -> tuple[float, Any]:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - start)
    return min(times), result


if __name__ == "__main__":
    main()
