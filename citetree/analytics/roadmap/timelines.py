"""Putting a track's papers in order, and joining its two timelines into the tree."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from citetree.schema.roadmap import Citation, Link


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
    years: Mapping[str, int],
    references: Mapping[str, Collection[str]],
    similarity: Callable[[str, str], float],
) -> list[str]:
    """Oldest first. Within a year, no paper comes before one that it cites.

    The paper leaves the rest open: here the next is the one most like the last. Where papers
    cite each other in a circle, one on that circle goes first.
    """
    ordered: list[str] = []
    for _, of_year in groupby(sorted(papers, key=lambda p: (years[p], p)), key=years.get):
        waiting = dict.fromkeys(of_year)
        awaits = {p: {cited for cited in references[p] if cited in waiting} for p in waiting}
        while awaits:
            ready = [paper for paper, cited in awaits.items() if not cited] or _circle(awaits)
            chosen = max(ready, key=lambda p: similarity(ordered[-1], p)) if ordered else ready[0]
            ordered.append(chosen)
            del awaits[chosen]
            for cited in awaits.values():
                cited.discard(chosen)
    return ordered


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


def _circle(awaits: Mapping[str, set[str]]) -> list[str]:
    """The papers of a circle of citations that waits for nothing outside itself."""
    reach = sorted(_reachable(min(awaits), awaits))
    return min((sorted(_reachable(paper, awaits)) for paper in reach), key=len)


def _reachable(start: str, awaits: Mapping[str, set[str]]) -> Iterator[str]:
    seen, pending = {start}, [start]
    while pending:
        yield (paper := pending.pop())
        pending += awaits[paper] - seen
        seen |= awaits[paper]
