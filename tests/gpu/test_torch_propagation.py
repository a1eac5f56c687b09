"""The recurrence on torch, on the CPU and on CUDA.

It needs only numpy, scipy and torch, not even pytest. From the repository's root:

    python -m unittest -v tests.gpu.test_torch_propagation
"""

import os
import unittest

import numpy as np

from citetree.analytics.embedding.papers import embed
from citetree.analytics.embedding.propagation import SpectralFilter, Walk, sparse_walk, to_torch
from tests.support.spectral import exactly_filtered, random_pairs

try:
    import torch
except ImportError:
    if os.environ.get("CI", "").lower() == "true":
        raise
    raise unittest.SkipTest("torch is not installed") from None


class OnTheCpu(unittest.TestCase):
    device = "cpu"

    def filtered(self, pairs, signal):
        walk = to_torch(sparse_walk(pairs, len(signal)).astype(signal.dtype), self.device)
        result = SpectralFilter()(walk, torch.from_numpy(signal).to(self.device))
        self.assertEqual(result.device.type, self.device)
        return result.cpu().numpy()

    def test_equals_the_exact_filter(self):
        pairs, signal = random_pairs(200, 700), np.random.default_rng(1).normal(size=(200, 16))
        exact = exactly_filtered(pairs, signal)
        np.testing.assert_allclose(self.filtered(pairs, signal), exact, atol=1e-9)
        np.testing.assert_allclose(self.filtered(pairs, signal.astype("f4")), exact, atol=1e-4)

    def test_equals_scipy_on_a_large_graph(self):
        pairs = random_pairs(20_000, 200_000)
        signal = np.random.default_rng(2).normal(size=(20_000, 8))
        expected = SpectralFilter()(sparse_walk(pairs, 20_000), signal)
        np.testing.assert_allclose(self.filtered(pairs, signal), expected, atol=1e-10)


@unittest.skipUnless(torch.cuda.is_available(), "torch finds no CUDA device")
class OnCuda(OnTheCpu):
    device = "cuda"

    def test_a_roadmaps_embeddings_match_those_of_the_cpu(self):
        pairs = random_pairs(100, 700)
        contents = [np.random.default_rng(width).random((100, width)) for width in (2000, 384)]
        on_cpu, on_gpu = (
            embed(contents, Walk(pairs, 100, device), SpectralFilter(), 32)
            for device in ("cpu", "cuda")
        )
        np.testing.assert_allclose(on_gpu, on_cpu, atol=1e-6)
