"""What the graph lacks of its papers, and which sources have described them."""

from collections.abc import Iterable

from citetree.store.papers import grouped
from citetree.store.session import Session


def incomplete(session: Session) -> set[str]:
    """The stubs, and the papers with no abstract, no known reference list or an empty one."""
    rows = session.run(
        "MATCH (p:Paper) WHERE p.stub OR p.abstract IS NULL OR p.references_status <> 'known' "
        "RETURN p.id"
    )
    rows += session.run(
        "MATCH (p:Paper) WHERE NOT EXISTS { MATCH (p)-[:CITES]->(:Paper) } RETURN p.id"
    )
    return {paper_id for (paper_id,) in rows}


def with_citations(session: Session, ids: Iterable[str]) -> set[str]:
    """Those of the papers that cite any."""
    statement = "MATCH (p:Paper {id: $key})-[:CITES]->(:Paper) RETURN DISTINCT p.id"
    return {paper_id for (paper_id,) in session.run_each(statement, ids)}


def sources(session: Session, ids: Iterable[str]) -> dict[str, list[str]]:
    statement = "MATCH (p:Paper {id: $key})<-[:DESCRIBES]-(r:SourceRecord) RETURN p.id, r.source"
    return grouped(session.run_each(statement, ids))
