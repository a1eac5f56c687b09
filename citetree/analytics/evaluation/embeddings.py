"""Table 3: how well each kind of embedding agrees with the papers' neighbourhoods."""

from collections.abc import Iterator

import numpy as np

from citetree.analytics.arrays import Floats
from citetree.analytics.evaluation.case import Case, Observation
from citetree.analytics.evaluation.graph_baselines import node2vec, prone_start
from citetree.analytics.evaluation.metrics import neighbourhood_agreement


def observe(case: Case) -> Iterator[Observation]:
    for method, embeddings in _embeddings(case):
        agreement = neighbourhood_agreement(embeddings, case.similarity)
        yield Observation(method, "neighbourhood similarity", agreement)


def _embeddings(case: Case) -> Iterator[tuple[str, Floats]]:
    subject, settings = case.subject, case.subject.settings
    contents = dict(zip(("TF-IDF", "S-BERT"), subject.contents, strict=False))
    adjacency = subject.marking(subject.inputs.citations)
    yield from contents.items()
    yield "ProNE", subject.filtered(prone_start(adjacency, settings.dimensions))
    yield "node2vec", node2vec(adjacency, settings.dimensions, settings.seed)
    if len(contents) > 1:
        yield "TF-IDF + S-BERT", np.hstack(subject.contents)
    for name, content in contents.items():
        yield f"{name} + ProNE", subject.filtered(content)
    yield "paper", subject.propagated
    yield "citetree, references only", case.fetched.extended
    yield "citetree", subject.extended
