"""Papers' embeddings: their text, propagated over their citations (equations 3 to 5)."""

from collections.abc import Sequence

import numpy as np

from citetree.analytics.arrays import Floats
from citetree.analytics.embedding.encoder import Encoder
from citetree.analytics.embedding.propagation import SpectralFilter, Walk
from citetree.analytics.embedding.reduction import reduced
from citetree.schema.paper import Paper


def sentence_vectors(papers: Sequence[Paper], encoder: Encoder) -> Floats:
    """A row for each paper's title and abstract; zeros where it has neither."""
    texts = [". ".join(filter(None, (paper.title, paper.abstract))) for paper in papers]
    rows = [row for row, text in enumerate(texts) if text]
    if not rows:
        return np.zeros((len(papers), 0))
    encoded = encoder.encode([texts[row] for row in rows])
    vectors = np.zeros((len(papers), encoded.shape[1]))
    vectors[rows] = encoded
    return vectors


def embed(
    contents: Sequence[Floats], walk: Walk, spectral_filter: SpectralFilter, dimensions: int
) -> Floats:
    """x = Propagate([Propagate(c) for each kind of content c]), as (n, dimensions) unit rows.

    The paper assumes that every paper has text. Here each one that has none is given a
    dimension of its own, so that its citations place it even among others with no text.
    """

    def propagate(signal: Floats) -> Floats:
        return reduced(walk.filtered(signal, spectral_filter), dimensions)

    silent = ~np.hstack(contents).any(axis=1)
    placeholders = np.eye(len(contents[0]))[:, silent]
    parts = [propagate(np.hstack([content, placeholders])) for content in contents]
    return propagate(np.hstack(parts))
