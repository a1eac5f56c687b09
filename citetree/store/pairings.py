"""Which references stand for each other in two lists of one paper's references."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from citetree.schema import graph
from citetree.store.session import Session


class Pairing(NamedTuple):
    reference: str
    # The ids of the two entries whose lists say so.
    by: str


def under(session: Session, keys: Iterable[str]) -> dict[str, frozenset[Pairing]]:
    statement = "MATCH (p:ReferencePair {key: $key}) RETURN p.key, p.partners"
    return {
        key: frozenset(Pairing(*each.split()) for each in partners)
        for key, partners in session.run_each(statement, keys)
    }


def write(session: Session, pairings: Mapping[str, frozenset[Pairing]]) -> None:
    """Replaces what is stored under the keys."""
    nodes = {
        key: {"key": key, "partners": sorted(map(" ".join, each))} for key, each in pairings.items()
    }
    session.put_nodes(graph.PAIRING, (node for node in nodes.values() if node["partners"]))
    session.delete_nodes(graph.PAIRING, (key for key, each in pairings.items() if not each))
