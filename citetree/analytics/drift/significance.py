"""Whether a term changed more than it would have if its papers had been dated at random.

The paper has no such test. Without one, the rarest words look the most changed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import false_discovery_control

from citetree.analytics.arrays import Floats
from citetree.analytics.embedding.encoder import Vectors

# With this many shuffles as far apart as the real periods, a p-value is known well enough.
_SETTLED = 10
_CELLS_AT_ONCE = 2_000_000
# Keeps the real split from missing itself by rounding.
_TIE = 1e-5


@dataclass
class Trial:
    """One term's cosine distance between two periods, against that between shuffled ones."""

    random: np.random.Generator
    distance: float = 0.0
    shuffles: int = 0
    as_far: int = 0
    _sum: float = 0.0

    @property
    def change(self) -> float:
        """The distance beyond its mean under shuffling."""
        return self.distance - self._sum / self.shuffles

    @property
    def p_value(self) -> float:
        return (self.as_far + 1) / (self.shuffles + 1)

    def run(self, early: Vectors, late: Vectors, shuffles: int) -> "Trial":
        """Adds shuffles. Each deals the papers' vectors into two groups of the real sizes."""
        papers = np.vstack([early, late])
        if shuffles > len(papers) and len(papers) < papers.shape[1] // 4:
            # The same angles, in as many dimensions as there are papers.
            papers = np.asarray(np.linalg.qr(papers.T, mode="r")).T
        real = (np.arange(len(papers)) < len(early)).astype(np.float32)
        self.distance = float(_distances(real[None], papers)[0])
        step = max(1, _CELLS_AT_ONCE // max(papers.shape))
        for done in range(0, shuffles, step):
            dealt = self.random.permuted(np.tile(real, (min(step, shuffles - done), 1)), axis=1)
            distances = _distances(dealt, papers)
            self.as_far += int((distances >= self.distance - _TIE).sum())
            self._sum += float(distances.sum())
        self.shuffles += shuffles
        return self


def _distances(groups: Vectors, papers: Vectors) -> Floats:
    """1 - cos between the sum of the papers that each row of `groups` marks, and the others'."""
    inside = (groups @ papers).astype(np.float64)
    outside = papers.sum(axis=0, dtype=np.float64) - inside
    dot, *squares = (
        np.einsum("ij,ij->i", a, b)
        for a, b in ((inside, outside), (inside, inside), (outside, outside))
    )
    return np.asarray(1 - dot / np.sqrt(np.maximum(squares[0] * squares[1], 1e-30)))


def q_values(
    trials: Sequence[Trial], vectors: Callable[[int], tuple[Vectors, Vectors]], fdr: float
) -> Floats:
    """Benjamini-Hochberg q-values. `vectors` gives a trial's papers again, by its position.

    B shuffles cannot give a p-value under 1 / (B + 1), and one changed term among thousands
    needs a far smaller one. So a term that fails, although few shuffles match it, gets five
    times as many, until it passes, is settled, or has had enough to pass alone.
    """
    enough = 2 * len(trials) / fdr
    while True:
        q: Floats = false_discovery_control([trial.p_value for trial in trials])
        undecided = [
            at
            for at, trial in enumerate(trials)
            if q[at] > fdr and trial.as_far < _SETTLED and trial.shuffles < enough
        ]
        if not undecided:
            return q
        for at in undecided:
            trials[at].run(*vectors(at), 4 * trials[at].shuffles)
