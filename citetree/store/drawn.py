"""The nodes and relationships in a statement's answer, named alike on both databases."""

from collections.abc import Iterable, Iterator
from typing import Any

from citetree.schema import graph
from citetree.store.session import Node, Relationship, Row, Session

_KEYS = {kind.name: kind.key for kind in graph.NODES}


def graph_in(session: Session, rows: Iterable[Row]) -> dict[str, list[dict[str, Any]]]:
    """A relationship is left out unless both of its ends are there."""
    found = [each for row in rows for each in _elements(session, list(row))]
    nodes = {each.identity: _node(session, each) for each in found if isinstance(each, Node)}
    edges = dict.fromkeys(each for each in found if isinstance(each, Relationship))
    return {
        "nodes": list(nodes.values()),
        "relationships": [
            {"start": nodes[edge.start]["id"], "type": edge.type, "end": nodes[edge.end]["id"]}
            for edge in edges
            if edge.start in nodes and edge.end in nodes
        ],
    }


def _node(session: Session, node: Node) -> dict[str, Any]:
    """Its id holds its key, so that two answers agree on it."""
    properties = session.plain(node.value)
    label = min(node.labels, key=lambda each: (each not in _KEYS, each), default="")
    key = _KEYS.get(label)
    name = properties.get(key, node.identity)
    return {"id": f"{label}:{name}", "label": label, "key": key, "properties": properties}


def _elements(session: Session, value: Any) -> Iterator[Node | Relationship]:
    if element := session.element(value):
        yield element
    elif isinstance(value, Iterable) and not isinstance(value, str | bytes):
        # Neo4j's path iterates over its relationships alone.
        inside = value.values() if isinstance(value, dict) else value
        for each in (*getattr(value, "nodes", ()), *inside):
            yield from _elements(session, each)
