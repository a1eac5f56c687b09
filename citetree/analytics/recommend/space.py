"""A roadmap as a policy sees it: its ancestors are rows, in the order of their ids."""

import hashlib
import json
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from citetree.analytics.roadmap.selection import numbered
from citetree.schema.roadmap import RoadmapRecord

# How a paper stands to the path so far: what the MRT paper saw its readers go by.
CUES = ("log rank", "nearest", "citation", "same track", "same year", "just left", "seen")


class Space:
    def __init__(self, roadmap: RoadmapRecord) -> None:
        entries = sorted(roadmap.entries(), key=lambda entry: entry.id)
        self.ids = [entry.id for entry in entries]
        self.row_of = {paper: row for row, paper in enumerate(self.ids)}
        self.embeddings = np.array([entry.embedding for entry in entries])
        self.query = np.array(roadmap.query.embedding)
        self.nearest = [[self.row_of[p] for p in e.nearest if p in self.row_of] for e in entries]
        # How many papers are recommended at a time.
        self.k = min(roadmap.settings.recommendations, len(entries) - 1)
        track = {entry.id: each.rank for each in roadmap.tracks for entry in each.papers}
        self._tracks = np.array([track[paper] for paper in self.ids])
        self._years = np.array([entry.year or np.nan for entry in entries])
        self._ranks = 1 + np.argsort(np.argsort([-e.importance for e in entries], kind="stable"))
        self._linked = np.zeros((len(entries), len(entries)), dtype=bool)
        citing, cited = numbered(roadmap.citations, self.ids).T
        self._linked[citing, cited] = self._linked[cited, citing] = True

    def cues(self, path: Sequence[int]) -> NDArray[np.float32]:
        """(clicks, papers, CUES): how each paper stands after each click.

        As in TF-IDF, a cue that few papers have says more: it is log(1 + 1/m) for those that have
        it, where m is their share of all papers, each weighted by 1 / rank.
        """
        cues = np.zeros((len(path), len(CUES), len(self.ids)), dtype=np.float32)
        for step, row in enumerate(path):
            rank, nearest, citation, track, year, just_left, seen = cues[step]
            rank[:] = np.log(self._ranks)
            citation[:] = self._linked[row]
            track[:] = self._tracks == self._tracks[row]
            year[:] = self._years == self._years[row]
            nearest[self.nearest[row]] = 1
            just_left[list(path[max(0, step - 2) : step])] = 1
            seen[list(path[:step])] = 1
        # Going back is a habit of its own, however the two papers are related.
        cues[:, 1:5] *= 1 - cues[:, 6:]
        weights = 1 / self._ranks / (1 / self._ranks).sum()
        cues[:, 1:] *= np.log1p(1 / (cues[:, 1:] @ weights).clip(1e-9))[..., None]
        return cues.transpose(0, 2, 1)

    def digest(self) -> str:
        """Of all that a policy is trained and judged on."""
        arrays = (self.embeddings, self.query, self._tracks, self._years, self._ranks, self._linked)
        text = json.dumps([CUES, self.ids, self.nearest, self.k]).encode()
        return hashlib.sha256(b"".join([text, *(each.tobytes() for each in arrays)])).hexdigest()
