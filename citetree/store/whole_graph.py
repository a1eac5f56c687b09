"""Reading every paper and citation, and telling whether they have changed."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from citetree.store import marker, papers
from citetree.store.session import Row, Session

_PAPERS_AT_ONCE = 10_000
_IN_RANGE = "WHERE offset(id(p)) >= $first AND offset(id(p)) < $past"


def state(session: Session) -> list[int]:
    """The revision, and the counts: a graph made anew in the same place counts from 0 again."""
    patterns = ("(:Paper)", "(:Paper)-[:CITES]->()")
    counts = (session.run(f"MATCH {pattern} RETURN count(*)")[0][0] for pattern in patterns)
    return [marker.revision(session), *counts]


def ids(session: Session) -> list[str]:
    """Stubs included, in order."""
    return sorted(id_ for (id_,) in session.run("MATCH (p:Paper) RETURN p.id"))


def citations(session: Session, number_of: Mapping[str, int]) -> Iterator[tuple[int, int]]:
    """The (citing, cited) numbers, in no order, given those of this transaction's `ids`."""
    if session.dialect == "ladybug":
        yield from _by_offsets(session, number_of)
        return
    remaining = iter(number_of)
    while some := list(islice(remaining, _PAPERS_AT_ONCE)):
        for citing, cited in papers.references_of(session, some).items():
            # Neo4j shows what others commit meanwhile.
            yield from ((number_of[citing], number_of[id_]) for id_ in cited if id_ in number_of)


def _by_offsets(session: Session, number_of: Mapping[str, int]) -> Iterator[tuple[int, int]]:
    """Ladybug reads a range of its table, and hands over numbers, much faster than ids."""
    size = 1 + (session.run("MATCH (p:Paper) RETURN max(offset(id(p)))")[0][0] or 0)

    def rows(statement: str) -> Iterator[Row]:
        for first in range(0, size, _PAPERS_AT_ONCE):
            yield from session.run(statement, first=first, past=first + _PAPERS_AT_ONCE)

    numbers = array("q", [-1]) * size
    for offset, id_ in rows(f"MATCH (p:Paper) {_IN_RANGE} RETURN offset(id(p)), p.id"):
        numbers[offset] = number_of[id_]
    for citing, cited in rows(
        f"MATCH (p:Paper)-[:CITES]->(q:Paper) {_IN_RANGE} "
        "RETURN offset(id(p)), collect(offset(id(q)))"
    ):
        yield from ((numbers[citing], numbers[offset]) for offset in set(cited))


def texts(session: Session, wanted: Iterable[str]) -> list[Row]:
    """(id, title, abstract, stub), in no order."""
    statement = "MATCH (p:Paper {id: $key}) RETURN p.id, p.title, p.abstract, p.stub"
    return session.run_each(statement, wanted)
