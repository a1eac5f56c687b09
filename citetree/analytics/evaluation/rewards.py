"""Table 7: the share of held-out readers' clicks that had been recommended."""

from collections.abc import Sequence

from citetree.analytics.evaluation.case import Case
from citetree.analytics.evaluation.intervals import Estimate, estimate
from citetree.analytics.recommend import simulation
from citetree.analytics.recommend.space import Space
from citetree.analytics.recommend.trajectories import trajectories
from citetree.analytics.recommend.trial import trial
from citetree.analytics.roadmap.build import Stages, assembled


def observe(case: Case, simulate: int) -> list[Estimate]:
    """As in the paper each roadmap has its own figures; here their intervals are over visitors."""
    roadmap, seed = assembled(case.subject, Stages()), case.subject.settings.seed
    clicks = simulation.readers(roadmap, simulate, seed) if simulate else case.clicks
    space = Space(roadmap)
    tried = trial(space, trajectories(clicks, space.row_of), seed) if space.k else None
    if tried is None:
        return []
    measure = f"{'simulated ' if simulate else ''}reward, {roadmap.query.id}"
    hits = {"nearest embeddings": tried.baseline_hits, "REINFORCE": tried.policy_hits}
    return [
        estimate(method, measure, list(zip(its, tried.steps, strict=True)), _reward, seed)
        for method, its in hits.items()
    ]


def _reward(visitors: Sequence[tuple[float, float]]) -> float:
    return float(sum(hits for hits, _ in visitors) / sum(steps for _, steps in visitors))
