"""Readers' feedback and clicks, under the identifier that their query had at the time."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime
from uuid import uuid4

from citetree.schema import graph
from citetree.schema.feedback import Click, Feedback
from citetree.schema.identifiers import key_of
from citetree.store import papers
from citetree.store.session import Properties, Row, Session


def add(session: Session, query: str, feedback: Feedback) -> None:
    node = asdict(feedback) | {"companions": list(feedback.companions)}
    _attach(session, query, graph.HAS_FEEDBACK, [node])


def delete(session: Session, feedback_id: str) -> None:
    session.delete_nodes(graph.FEEDBACK, [feedback_id])


def of_query(session: Session, query: str) -> list[Feedback]:
    """Oldest first, with papers' ids as they were when it was given."""
    rows = _attached(session, query, graph.HAS_FEEDBACK)
    found = (
        Feedback(id_, kind, created, paper, tuple(companions or ()), name)
        for id_, kind, created, paper, companions, name in rows
    )
    return sorted(found, key=lambda each: (each.created, each.id))


def add_clicks(session: Session, query: str, clicks: Iterable[Click]) -> None:
    nodes = [asdict(click) | {"id": uuid4().hex, "at": click.at.isoformat()} for click in clicks]
    _attach(session, query, graph.HAS_CLICK, nodes)


def clicks(session: Session, query: str) -> list[Click]:
    rows = _attached(session, query, graph.HAS_CLICK)
    return [Click(visitor, paper, datetime.fromisoformat(at)) for _, visitor, paper, at in rows]


def _attach(
    session: Session, query: str, kind: graph.EdgeKind, nodes: Sequence[Properties]
) -> None:
    key = key_of(query)
    if not session.existing(graph.QUERY, [key]):
        session.create_nodes(graph.QUERY, [{"key": key}])
    session.create_nodes(kind.end, nodes)
    session.create_edges(kind, [(key, node["id"], {}) for node in nodes])


def _attached(session: Session, query: str, kind: graph.EdgeKind) -> list[Row]:
    columns = ", ".join(f"n.{name}" for name in kind.end.properties)
    statement = f"MATCH (:Query {{key: $key}})-[:{kind.name}]->(n:{kind.end.name}) RETURN {columns}"
    return session.run_each(statement, _keys(session, query))


def _keys(session: Session, query: str) -> set[str]:
    """Those of its identifiers that have feedback. One that is another paper's id is theirs."""
    keys = {key_of(query), *papers.keys_of(session, [query]).get(query, ())}
    used = session.existing(graph.QUERY, keys)
    return used - {
        key
        for key, ids in papers.identified_by(session, used - {key_of(query)}).items()
        if key in map(key_of, ids)
    }
