"""What readers say of a query's roadmaps. It names papers, not tracks, so it outlives rebuilds."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

FeedbackKind = Literal["like", "read", "rename", "move"]


@dataclass(frozen=True)
class Feedback:
    id: str
    kind: FeedbackKind
    created: str
    # The paper that was liked, read or moved.
    paper: str | None = None
    # Papers of the track that was renamed or moved to, the most important first.
    companions: tuple[str, ...] = ()
    name: str | None = None


@dataclass(frozen=True)
class Move:
    """A paper that must be in the track which holds most of its companions."""

    paper: str
    companions: tuple[str, ...]


@dataclass(frozen=True)
class Click:
    visitor: str
    paper: str
    at: datetime


@dataclass(frozen=True)
class Recommended:
    """Papers to look at next, best first, by the trained `policy` or the `nearest` embeddings."""

    papers: tuple[str, ...]
    by: Literal["policy", "nearest"]


@dataclass(frozen=True)
class Training:
    """A reward is the share of held-out clicks that had been recommended; None if not trained."""

    roadmap: str
    title: str | None
    trajectories: int
    held_out: int
    baseline_reward: float | None
    policy_reward: float | None
    in_use: bool
    reason: str
