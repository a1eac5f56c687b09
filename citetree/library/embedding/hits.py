"""From rows to papers. The vectors may be older than the graph, so each is checked against it."""

from collections.abc import Iterator, Sequence

from citetree.library import lookup
from citetree.library.embedding.kept import Kept
from citetree.schema.embedding import MAX_HITS, Hits, SimilarHit, Wanted
from citetree.schema.paper import Paper
from citetree.store import papers, whole_graph
from citetree.store.connection import Connection
from citetree.store.session import Session

# (row, similarity), the closest first.
Ranked = Sequence[tuple[int, float]]

_FEWEST_AT_ONCE = 20


def checked(
    connection: Connection, kept: Kept, ranked: Ranked, wanted: Wanted, seen: set[str]
) -> Hits:
    """The first that are still what they were, each once, and none of those `seen`."""
    found: list[tuple[Paper, float]] = []
    dropped = 0
    with connection.read() as session:
        for paper, score in _as_they_are_now(session, kept, ranked, wanted.limit):
            if paper is None or paper.id in seen or (paper.stub and not wanted.stubs):
                dropped += 1
                continue
            seen.add(paper.id)
            found.append((paper, round(score, 4)))
            if len(found) == wanted.limit:
                break
        cited = papers.times_cited(session, [paper.id for paper, _ in found])
        stale = bool(dropped) or whole_graph.state(session) != kept.state
    hits = (
        SimilarHit(p.id, p.title or p.reference, p.year, p.authors, cited.get(p.id, 0), score)
        for p, score in found
    )
    return Hits(hits, total=min(MAX_HITS, len(ranked) - dropped), stale=stale)


def _as_they_are_now(
    session: Session, kept: Kept, ranked: Ranked, limit: int
) -> Iterator[tuple[Paper | None, float]]:
    """A merged paper comes under its new id; one that is gone or says something else, as None."""
    at_once = max(limit, _FEWEST_AT_ONCE)
    for start in range(0, len(ranked), at_once):
        some = ranked[start : start + at_once]
        present = papers.by_id(session, [kept.id_at(row) for row, _ in some])
        for row, score in some:
            paper = present.get(kept.id_at(row)) or _heir(session, kept.id_at(row))
            yield paper if paper and kept.has_text_of(paper, row) else None, score


def _heir(session: Session, former_id: str) -> Paper | None:
    return next(iter(papers.by_id(session, lookup.identified(session, former_id)).values()), None)
