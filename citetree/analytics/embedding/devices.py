"""Choosing between the CPU and a GPU."""

from importlib.util import find_spec

from citetree.schema.errors import ModelError, missing_torch_extra
from citetree.schema.settings import Device


def resolve(device: Device, *, worth_a_gpu: bool = True) -> str:
    """Either "cpu" or "cuda". Small work stays on the CPU under "auto", and imports no torch."""
    if device == "cpu" or (device == "auto" and not (worth_a_gpu and find_spec("torch"))):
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
