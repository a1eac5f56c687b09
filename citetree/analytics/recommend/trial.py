"""Training a policy, and judging it against the nearest embeddings on readers that it never saw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from citetree.analytics.arrays import Floats
from citetree.analytics.recommend.policy import Policy
from citetree.analytics.recommend.space import Space
from citetree.analytics.recommend.trajectories import Trajectory, split

MIN_HELD_OUT_VISITORS = 10
# How often a policy that is no better may pass for better.
FALSE_WINS = 0.01


@dataclass(frozen=True)
class Trial:
    """The arrays count, for each held-out visitor, the steps and those that were recommended."""

    policy: Policy
    held_out: int
    steps: Floats
    baseline_hits: Floats
    policy_hits: Floats

    @property
    def baseline_reward(self) -> float:
        return float(self.baseline_hits.sum() / self.steps.sum())

    @property
    def policy_reward(self) -> float:
        return float(self.policy_hits.sum() / self.steps.sum())

    @property
    def policy_wins(self) -> bool:
        """By a one-sided paired t-test over visitors, so that luck or one reader is not enough."""
        from scipy.stats import t

        gains = self.policy_hits - self.baseline_hits
        error = gains.std(ddof=1) / np.sqrt(len(gains))
        return bool(gains.mean() > t.isf(FALSE_WINS, len(gains) - 1) * error)


def trial(space: Space, found: Sequence[Trajectory], seed: int) -> Trial | None:
    """None if there are too few readers to tell. Needs torch otherwise."""
    training, held_out = split(found, str(seed))
    if not training or len({each.visitor for each in held_out}) < MIN_HELD_OUT_VISITORS:
        return None
    from citetree.analytics.recommend.reinforce import fit

    policy = fit(space, [each.rows for each in training], seed)
    visitor = np.unique([each.visitor for each in held_out], return_inverse=True)[1]

    def hits(recommend: Callable[[list[int]], list[list[int]]]) -> Floats:
        counts = [
            sum(row in shown for row, shown in zip(rows[1:], recommend(rows[:-1]), strict=True))
            for _, rows in held_out
        ]
        return np.bincount(visitor, counts).astype(float)

    return Trial(
        policy,
        len(held_out),
        np.bincount(visitor, [len(each.rows) - 1 for each in held_out]).astype(float),
        hits(lambda path: [space.nearest[row] for row in path]),
        hits(lambda path: policy.recommended(space, path)),
    )
