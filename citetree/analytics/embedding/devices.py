"""Choosing between the CPU and a GPU."""

import sys
from importlib.util import find_spec

from citetree.schema.errors import ModelError, missing_torch_extra
from citetree.schema.settings import Device


def resolve(device: Device, *, worth_a_gpu: bool = True) -> str:
    """Either "cpu" or "cuda". Small work stays on the CPU under "auto", and imports no torch."""
    if device == "cpu" or (device == "auto" and not (worth_a_gpu and _may_have_a_gpu())):
        return "cpu"
    try:
        import torch
    except ImportError as error:
        raise missing_torch_extra("--device cuda") from error
    if torch.cuda.is_available():
        return "cuda"
    if device == "cuda":
        raise ModelError("torch finds no CUDA device on this machine. Use --device cpu.")
    return "cpu"


def _may_have_a_gpu() -> bool:
    """Asking torch costs seconds and 200 MB, which a machine with no NVIDIA driver is spared."""
    if sys.modules.get("torch"):
        return True
    from ctypes import CDLL

    try:
        CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return bool(find_spec("torch"))
