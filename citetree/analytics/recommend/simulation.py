"""Simulated readers, for trying a recommender where no real clicks are at hand.

From section 5.2 of the MRT paper: a path has 3.24 clicks on average; a fifth of readers jump back
to a paper that they left one or two hops ago; a step within a track or a year makes the next such
step 10 to 20 points likelier; some follow citations; and clicks go to important papers.
The rest is assumed: the five kinds of step are equally likely, and attention falls as 1 / rank.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import numpy as np

from citetree.schema.feedback import Click
from citetree.schema.roadmap import RoadmapRecord

MEAN_LENGTH = 3.24
SHARE_WHO_JUMP_BACK = 0.2
HABIT = 0.15

_START = datetime(2020, 1, 1, tzinfo=UTC)


def readers(roadmap: RoadmapRecord, count: int, seed: int) -> list[Click]:
    """One path for each of `count` visitors."""
    walker = _Walker(roadmap, np.random.default_rng(seed))
    return _as_clicks([walker.path() for _ in range(count)])


def aimless_readers(roadmap: RoadmapRecord, count: int, seed: int) -> list[Click]:
    """Paths as long as `readers`' through papers picked evenly: there is nothing to learn."""
    random = np.random.default_rng(seed)
    ids = sorted(entry.id for entry in roadmap.entries())
    return _as_clicks([random.choice(ids, _length(random)).tolist() for _ in range(count)])


class _Walker:
    def __init__(self, roadmap: RoadmapRecord, random: np.random.Generator) -> None:
        self._random = random
        entries = roadmap.most_important(len(roadmap.links))
        self._attention = {entry.id: 1 / rank for rank, entry in enumerate(entries, 1)}
        track = {entry.id: each.papers for each in roadmap.tracks for entry in each.papers}
        linked = {*roadmap.citations, *((b, a) for a, b in roadmap.citations)}
        # For each paper, where each kind of step leads: the first two kinds become habits.
        self._steps = {
            entry.id: [
                [other.id for other in track[entry.id]],
                [other.id for other in entries if other.year == entry.year],
                [other.id for other in entries if (entry.id, other.id) in linked],
                list(entry.nearest),
                list(self._attention),
            ]
            for entry in entries
        }

    def path(self) -> list[str]:
        length = _length(self._random)
        # Only a path of three or more has room for a jump back.
        long_enough = 1 - 1 / (MEAN_LENGTH - 1)
        jumps = length > 2 and self._random.random() < SHARE_WHO_JUMP_BACK / long_enough
        jump_at = self._random.integers(2, length) if jumps else None
        path, kind = [self._pick(list(self._attention))], None
        for step in range(1, length):
            if step == jump_at:
                path.append(str(self._random.choice([p for p in path[-3:-1] if p != path[-1]])))
            else:
                kind = self._kind(kind)
                path.append(self._next(path, kind))
        return path

    def _kind(self, last: int | None) -> int:
        chances = np.full(5, 1 / 5)
        if last in (0, 1):
            chances = np.where(np.arange(5) == last, chances + HABIT, chances - HABIT / 4)
        return int(self._random.choice(5, p=chances))

    def _next(self, path: Sequence[str], kind: int) -> str:
        steps = self._steps[path[-1]]
        unseen = [[p for p in papers if p not in path] for papers in (steps[kind], steps[-1])]
        return self._pick(unseen[0] or unseen[1] or [p for p in steps[-1] if p != path[-1]])

    def _pick(self, papers: Sequence[str]) -> str:
        weights = np.array([self._attention[paper] for paper in papers])
        return papers[self._random.choice(len(papers), p=weights / weights.sum())]


def _length(random: np.random.Generator) -> int:
    return 1 + int(random.geometric(1 / (MEAN_LENGTH - 1)))


def _as_clicks(paths: Sequence[Sequence[str]]) -> list[Click]:
    return [
        Click(f"simulated-{number}", paper, _START + timedelta(hours=number, seconds=20 * step))
        for number, path in enumerate(paths)
        for step, paper in enumerate(path)
    ]
