"""Tests that run on the CPU and, where there is one, on CUDA."""

import os
import unittest

try:
    import torch
except ImportError:
    if os.environ.get("CI", "").lower() == "true":
        raise
    raise unittest.SkipTest("torch is not installed") from None

needs_cuda = unittest.skipUnless(torch.cuda.is_available(), "torch finds no CUDA device")
