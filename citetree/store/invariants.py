"""Statements that find what no citetree writes. Each gives a row for each fault."""

from collections.abc import Iterable, Iterator
from typing import Literal

from citetree.schema import graph
from citetree.schema.graph import EdgeKind, NodeKind, Type
from citetree.store.session import Row, Session

Wanted = Literal["one", "some"]

_NEO4J_TYPES = {
    Type.TEXT: "STRING",
    Type.INTEGER: "INTEGER",
    Type.FLOAT: "INTEGER | FLOAT",
    Type.BOOLEAN: "BOOLEAN",
    Type.TEXTS: "LIST<STRING>",
    # A stored list of floats does not count as a LIST<INTEGER | FLOAT>.
    Type.FLOATS: "LIST<FLOAT> | LIST<INTEGER>",
}


def keys(session: Session, kind: NodeKind) -> Iterator[str]:
    return _firsts(session, f"MATCH (n:{kind.name}) RETURN n.{kind.key}")


def wrongly_typed(session: Session) -> Iterator[str]:
    """Only on Neo4j: Ladybug's columns have types."""
    for kind in (*graph.NODES, *graph.EDGES) if session.dialect == "neo4j" else ():
        if isinstance(kind, NodeKind):
            match, key = f"(x:{kind.name})", f"x.{kind.key}"
            yield from _firsts(
                session,
                f"MATCH {match} WHERE {key} IS NULL RETURN 'a {kind.name} with no {kind.key}'",
            )
        else:
            match = f"(a:{kind.start.name})-[x:{kind.name}]->(:{kind.end.name})"
            key = f"a.{kind.start.key}"
        if faults := [
            f"CASE WHEN x.{name} IS NOT :: {_NEO4J_TYPES[type_]} THEN '{name}' END"
            for name, type_ in kind.properties.items()
        ]:
            statement = (
                f"MATCH {match} WITH {key} AS key, coalesce({', '.join(faults)}) AS name "
                "WHERE name IS NOT NULL RETURN key, name"
            )
            yield from (f"{kind.name}.{name} of {at}" for at, name in session.streamed(statement))


def lacking(session: Session, kind: NodeKind, wanted: Wanted, *edges: EdgeKind) -> Iterator[str]:
    """The nodes that have not exactly one of these relationships, or not at least one."""
    patterns = (
        f"(n)-[:{edge.name}]->(:{edge.end.name})"
        if edge.start is kind
        else f"(n)<-[:{edge.name}]-(:{edge.start.name})"
        for edge in edges
    )
    count = " + ".join(f"COUNT {{ MATCH {pattern} }}" for pattern in patterns)
    fault = "<> 1" if wanted == "one" else "= 0"
    return _firsts(session, f"MATCH (n:{kind.name}) WHERE {count} {fault} RETURN n.{kind.key}")


def uses_of_results(session: Session, kind: NodeKind | EdgeKind, name: str) -> dict[str, int]:
    """How many of the kind name each roadmap or drift in that property."""
    pattern = f"(x:{kind.name})"
    if isinstance(kind, EdgeKind):
        pattern = f"(:{kind.start.name})-[x:{kind.name}]->(:{kind.end.name})"
    return {id_: n for id_, n in session.run(f"MATCH {pattern} RETURN x.{name}, count(*)")}


def repeated_citations(session: Session, ids: Iterable[str]) -> list[Row]:
    statement = (
        "MATCH (p:Paper {id: $key})-[:CITES]->(q:Paper) "
        "WITH p.id AS citing, q.id AS cited, count(*) AS times WHERE times > 1 RETURN citing, cited"
    )
    return session.run_each(statement, ids)


def memberships(session: Session, ids: Iterable[str]) -> list[tuple[str, str]]:
    statement = "MATCH (p:Paper {id: $key})<-[:CONTAINS]-(c:Collection) RETURN c.name, p.id"
    return [(name, paper_id) for name, paper_id in session.run_each(statement, ids)]


def _firsts(session: Session, statement: str) -> Iterator[str]:
    return (row[0] for row in session.streamed(statement))
