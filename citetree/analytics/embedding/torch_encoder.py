"""Any sentence-transformers model, on the CPU or a GPU."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from citetree.analytics.embedding.encoder import Vectors


class TorchEncoder:
    """One text a call: padding to a batch's longest text would change a vector's last bits."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = self._model.encode(
            list(texts), batch_size=1, normalize_embeddings=True, show_progress_bar=False
        )
        return np.asarray(vectors, dtype=np.float32)
