"""Reading answers and whole tables that are too large to hold."""

from collections.abc import Iterator

from citetree.schema.errors import DatabaseError
from citetree.schema.graph import EdgeKind, NodeKind
from citetree.store.session import Row, Session

# The key of a user's nodes in Neo4j that have no unique property.
ADDED_KEY = "citetree_key"

# Ladybug holds a whole answer in its buffer pool, so a table is read in slices. Each slice scans
# the table, so their number is capped, and the time stays linear.
_LEAST_NODES_A_SLICE = 25_000
_MOST_SLICES = 32


def count(session: Session, kind: NodeKind | EdgeKind) -> int:
    return int(session.run(f"MATCH {_pattern(kind)} RETURN count(*)")[0][0])


def table(session: Session, kind: NodeKind | EdgeKind) -> Iterator[Row]:
    """Each node's properties; or each relationship's start key, end key and properties."""
    if isinstance(kind, NodeKind):
        first, columns = kind, [_column(session, "a", name) for name in kind.properties]
    else:
        first = kind.start
        columns = [_column(session, "a", kind.start.key), _column(session, "b", kind.end.key)]
        columns += [f"e.`{name}`" for name in kind.properties]
    match, wanted = f"MATCH {_pattern(kind)}", f"RETURN {', '.join(columns)}"
    if session.dialect == "neo4j":
        yield from session.streamed(f"{match} {wanted}")
        return
    end = (session.run(f"MATCH {_pattern(first)} RETURN max(offset(id(a)))")[0][0] or 0) + 1
    step = max(_LEAST_NODES_A_SLICE, -(-end // _MOST_SLICES))
    for start in range(0, end, step):
        within = f"WHERE offset(id(a)) >= {start} AND offset(id(a)) < {start + step}"
        yield from session.streamed(f"{match} {within} {wanted}")


def check_count(kind: NodeKind | EdgeKind, expected: int, found: int) -> None:
    if found != expected:
        raise DatabaseError(
            f"Expected {expected:,} of {kind.name} and found {found:,}. Either a program other "
            "than citetree is writing to the database, or it is damaged. Try again."
        )


def _pattern(kind: NodeKind | EdgeKind) -> str:
    if isinstance(kind, NodeKind):
        return f"(a:`{kind.name}`)"
    return f"(a:`{kind.start.name}`)-[e:`{kind.name}`]->(b:`{kind.end.name}`)"


def _column(session: Session, node: str, name: str) -> str:
    if name == ADDED_KEY and session.dialect == "neo4j":
        return f"coalesce({node}.{name}, elementId({node}))"
    return f"{node}.`{name}`"
