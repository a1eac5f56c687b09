"""Putting a track's papers in order, and joining its two timelines into the tree."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from citetree.schema.roadmap import Citation, Link

BEAM_WIDTH = 8
# A long track gets a narrower beam: its width times the track's papers stays below this.
BEAM_PAPERS = 400

Similarity = Callable[[str, str], float]


class _Draft(NamedTuple):
    """The start of an order, with each timeline's last paper and the year's papers still to go."""

    score: float
    order: tuple[str, ...]
    primary: str | None
    secondary: str | None
    waiting: frozenset[str]

    def last(self, primary: bool) -> str | None:
        return self.primary if primary else self.secondary


def placed_years(
    years: Mapping[str, int | None], citations: Collection[Citation]
) -> dict[str, int]:
    """A year for every paper, for ordering only.

    An undated paper goes with the newest paper that it cites, else with the oldest that cites
    it, else with the oldest of all.
    """
    known = {paper: year for paper, year in years.items() if year is not None}
    after: dict[str, int] = {}
    before: dict[str, int] = {}
    for citing, cited in citations:
        if cited in known:
            after[citing] = max(known[cited], after.get(citing, known[cited]))
        if citing in known:
            before[cited] = min(known[citing], before.get(cited, known[citing]))
    return dict.fromkeys(years, min(known.values(), default=0)) | before | after | known


def in_order(
    papers: Collection[str],
    query: str,
    years: Mapping[str, int],
    references: Mapping[str, Collection[str]],
    similarity: Similarity,
) -> list[str]:
    """Oldest first. Within a year, no paper comes before one that it cites.

    The paper leaves the rest open. Here a beam search makes the neighbours on each timeline as
    alike as it can. Where papers cite each other in a circle, one on that circle goes first.
    """
    direct = references[query]
    width = max(1, min(BEAM_WIDTH, BEAM_PAPERS // len(papers)))
    beam = [_Draft(0, (), None, None, frozenset())]
    for _, of_year in groupby(sorted(papers, key=lambda p: (years[p], p)), key=years.get):
        waiting = frozenset(of_year)
        cited = {paper: waiting.intersection(references[paper]) for paper in sorted(waiting)}
        beam = [draft._replace(waiting=waiting) for draft in beam]
        for _ in waiting:
            steps = [
                (-draft.score - _gain(draft.last(paper in direct), paper, similarity), at, paper)
                for at, draft in enumerate(beam)
                for paper in _ready(draft.waiting, cited)
            ]
            beam = _best(steps, beam, direct, width)
    return list(max(beam, key=lambda d: d.score + _gain(d.primary, query, similarity)).order)


def links(
    ordered: Sequence[str], query: str, references: Mapping[str, Collection[str]]
) -> list[Link]:
    """A link from each of a track's papers to the next on its way to the query.

    The secondary timeline joins the first primary paper that follows it. Where none does, which
    the paper does not foresee, it joins the query.
    """
    direct = references[query]
    primary = [paper for paper in ordered if paper in direct]
    secondary = [paper for paper in ordered if paper not in direct]
    following = dict(pairwise([*primary, query])) | dict(pairwise(secondary))
    if secondary:
        later = ordered[ordered.index(secondary[-1]) + 1 :]
        following[secondary[-1]] = later[0] if later else query
    return [Link(p, following[p], p in references[following[p]]) for p in ordered]


def _gain(last: str | None, paper: str, similarity: Similarity) -> float:
    return 0 if last is None else similarity(last, paper)


def _ready(waiting: frozenset[str], cited: Mapping[str, frozenset[str]]) -> list[str]:
    ready = [paper for paper in waiting if waiting.isdisjoint(cited[paper])]
    return ready or _circle({paper: cited[paper] & waiting for paper in waiting})


def _best(
    steps: list[tuple[float, int, str]], beam: Sequence[_Draft], direct: Collection[str], width: int
) -> list[_Draft]:
    """The drafts after the best steps. Of two with the same future, only the better is kept."""
    kept: dict[object, _Draft] = {}
    for loss, at, paper in sorted(steps):
        _, order, primary, secondary, waiting = beam[at]
        primary, secondary = (paper, secondary) if paper in direct else (primary, paper)
        draft = _Draft(-loss, (*order, paper), primary, secondary, waiting - {paper})
        kept.setdefault(draft[2:], draft)
        if len(kept) == width:
            break
    return list(kept.values())


def _circle(awaits: Mapping[str, frozenset[str]]) -> list[str]:
    """The papers of a circle of citations that waits for nothing outside itself."""
    reach = sorted(_reachable(min(awaits), awaits))
    return min((sorted(_reachable(paper, awaits)) for paper in reach), key=len)


def _reachable(start: str, awaits: Mapping[str, frozenset[str]]) -> Iterator[str]:
    seen, pending = {start}, [start]
    while pending:
        yield (paper := pending.pop())
        pending += awaits[paper] - seen
        seen |= awaits[paper]
