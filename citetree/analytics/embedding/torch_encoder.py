"""Any sentence-transformers model, on the CPU or a GPU."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from citetree.analytics.embedding.encoder import Vectors

_BATCH_ON_A_GPU = 64


class TorchEncoder:
    """One text a call on the CPU: padding to a batch's longest would change a vector's last bits.

    A GPU would idle that way, so there the last bits give way.
    """

    def __init__(self, model: Any) -> None:
        self._model = model

    def encode(self, texts: Sequence[str]) -> Vectors:
        size = _BATCH_ON_A_GPU if self._model.device.type == "cuda" else 1
        vectors = self._model.encode(
            list(texts), batch_size=size, normalize_embeddings=True, show_progress_bar=False
        )
        return np.asarray(vectors, dtype=np.float32)
