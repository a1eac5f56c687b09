"""Honouring readers' moves and renames, which know a track only by the papers that it held."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from citetree.analytics.arrays import Floats, Integers, symmetric
from citetree.analytics.roadmap.clustering import single_moves
from citetree.schema.feedback import Feedback, Move
from citetree.schema.roadmap import Track

Place = TypeVar("Place", bound=Hashable)


def with_moves(
    kernel: Floats, assignment: Integers, ids: Sequence[str], moves: Sequence[Move], beta: float
) -> Integers:
    """The clustering under K + βΦ, where Φ is 1 for a moved paper and each of its companions.

    It goes on from the clustering without them, and only companions that ended up elsewhere may
    follow, so a move never reshuffles the rest. Φ is only a preference: moved papers are also
    put in place, before and after.
    """
    if not moves:
        return assignment
    row = {paper: at for at, paper in enumerate(ids)}
    pairs = np.array([(row[move.paper], row[each]) for move in moves for each in move.companions])
    start = _enforced(assignment, ids, moves)
    moved, companions = pairs.T
    strays = np.setdiff1d(companions[start[companions] != start[moved]], moved)
    pinned = ~np.isin(np.arange(len(ids)), strays)
    settled = single_moves(kernel + beta * symmetric(pairs, len(ids)), start, pinned)
    return _enforced(settled, ids, moves)


def named(tracks: Sequence[Track], feedback: Iterable[Feedback]) -> tuple[Track, ...]:
    """Of two names for one track the later holds. One with none has its best label."""
    rank_of = {entry.id: track.rank for track in tracks for entry in track.papers}
    names = {_holder(f.companions, rank_of): f.name for f in feedback if f.kind == "rename"}
    return tuple(replace(each, label=names.get(each.rank) or each.labels[0]) for each in tracks)


def _enforced(assignment: Integers, ids: Sequence[str], moves: Sequence[Move]) -> Integers:
    """A companion that was itself moved has a say only if all were. An emptied cluster goes."""
    cluster_of = dict(zip(ids, assignment.tolist(), strict=True))
    moved = {move.paper for move in moves}
    for move in moves:
        staying = [paper for paper in move.companions if paper not in moved]
        cluster_of[move.paper] = _holder(staying or move.companions, cluster_of)
    return np.unique(list(cluster_of.values()), return_inverse=True)[1].astype(np.int64)


def _holder(papers: Iterable[str], place_of: Mapping[str, Place]) -> Place | None:
    """Where most of the papers are; in a tie, where the first is."""
    counts = Counter(place_of[paper] for paper in papers if paper in place_of)
    return counts.most_common(1)[0][0] if counts else None
