"""Reading every paper and citation, and telling whether they have changed."""

from collections.abc import Iterable

from citetree.store import marker
from citetree.store.session import Row, Session


def state(session: Session) -> list[int]:
    """The revision, and the counts: a graph made anew in the same place counts from 0 again."""
    patterns = ("(:Paper)", "(:Paper)-[:CITES]->()")
    counts = (session.run(f"MATCH {pattern} RETURN count(*)")[0][0] for pattern in patterns)
    return [marker.revision(session), *counts]


def ids(session: Session) -> list[str]:
    """Stubs included, in order."""
    return sorted(id_ for (id_,) in session.run("MATCH (p:Paper) RETURN p.id"))


def texts(session: Session, wanted: Iterable[str]) -> list[Row]:
    """(id, title, abstract, stub), in no order."""
    statement = "MATCH (p:Paper {id: $key}) RETURN p.id, p.title, p.abstract, p.stub"
    return session.run_each(statement, wanted)
