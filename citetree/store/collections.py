"""Collections, and counts over the whole graph."""

from citetree.store.session import Session


def sizes(session: Session) -> dict[str, int]:
    rows = session.run(
        "MATCH (c:Collection) OPTIONAL MATCH (c)-[:CONTAINS]->(p:Paper) RETURN c.name, count(p)"
    )
    return {name: size for name, size in sorted(map(tuple, rows))}


def members(session: Session, name: str) -> list[str]:
    """Newest first: removed in this order, few papers are still cited when their turn comes."""
    rows = session.run(
        "MATCH (:Collection {name: $name})-[:CONTAINS]->(p:Paper) RETURN p.id, p.year", name=name
    )
    return [paper_id for paper_id, _ in sorted(rows, key=lambda row: (-(row[1] or 0), row[0]))]


def counts(session: Session) -> dict[str, int]:
    patterns = {
        "papers": "(p:Paper) WHERE NOT p.stub",
        "stubs": "(p:Paper) WHERE p.stub",
        "citations": "(:Paper)-[:CITES]->(:Paper)",
        "collections": "(:Collection)",
        "roadmaps": "(:Roadmap)",
    }
    return {
        name: session.run(f"MATCH {pattern} RETURN count(*)")[0][0]
        for name, pattern in patterns.items()
    }


def year_range(session: Session) -> tuple[int | None, int | None]:
    first, last = session.run("MATCH (p:Paper) RETURN min(p.year), max(p.year)")[0]
    return first, last
