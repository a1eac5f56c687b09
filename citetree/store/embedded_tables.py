"""Declaring the embedded database's tables."""

from collections.abc import Sequence

from citetree.schema.graph import EdgeKind, NodeKind
from citetree.store.embedded_session import TYPE_NAMES
from citetree.store.session import Session


def declare(session: Session, nodes: Sequence[NodeKind], edges: Sequence[EdgeKind]) -> None:
    for node in nodes:
        parts = [*_columns(node), f"PRIMARY KEY (`{node.key}`)"]
        session.run(f"CREATE NODE TABLE `{node.name}` ({', '.join(parts)})")
    for name, edge in {edge.name: edge for edge in edges}.items():
        ends = [f"FROM `{e.start.name}` TO `{e.end.name}`" for e in edges if e.name == name]
        session.run(f"CREATE REL TABLE `{name}` ({', '.join([*ends, *_columns(edge)])})")


def _columns(kind: NodeKind | EdgeKind) -> list[str]:
    return [f"`{name}` {TYPE_NAMES[type_]}" for name, type_ in kind.properties.items()]
