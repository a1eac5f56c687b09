"""What each source said, and the writes that keep papers and citations in step with it."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from citetree.schema import graph
from citetree.schema.paper import Paper, SourceRecord
from citetree.store import marker, papers
from citetree.store.session import Properties, Session

Pair = tuple[str, str]
Value = TypeVar("Value")


@dataclass
class Subgraph:
    """Some papers with everything that is derived for them. Pairs run from start to end."""

    papers: dict[str, Paper] = field(default_factory=dict)
    records: dict[str, SourceRecord] = field(default_factory=dict)
    describes: set[Pair] = field(default_factory=set)
    identifies: set[Pair] = field(default_factory=set)
    # To how the reference was matched.
    cites: dict[Pair, str] = field(default_factory=dict)

    def keys(self) -> set[str]:
        return {key for key, _ in self.identifies}

    def contains(self) -> set[Pair]:
        return {
            (collection, paper_id)
            for record_id, paper_id in self.describes
            if (collection := self.records[record_id].collection) is not None
        }


def stored_json(session: Session, record_ids: Iterable[str]) -> dict[str, str]:
    statement = "MATCH (r:SourceRecord {id: $key}) RETURN r.id, r.data"
    return {record_id: data for record_id, data in session.run_each(statement, record_ids)}


def describing(session: Session, ids: Iterable[str]) -> dict[str, list[SourceRecord]]:
    """The records of each paper that has any."""
    statement = "MATCH (p:Paper {id: $key})<-[:DESCRIBES]-(r:SourceRecord) RETURN p.id, r.data"
    return {
        paper_id: [SourceRecord.from_json(text) for text in texts]
        for paper_id, texts in papers.grouped(session.run_each(statement, ids)).items()
    }


def add(session: Session, before: Subgraph, after: Subgraph) -> None:
    """Creates what only `after` has. Call it before any other write, so that it may bulk-load."""
    names = {name for name, _ in after.contains()}
    new_names = sorted(names - session.existing(graph.COLLECTION, names))
    new_keys = sorted(after.keys() - before.keys())
    session.create_nodes(graph.RECORD, map(_record_node, _new(before.records, after.records)))
    session.create_nodes(graph.PAPER, map(Paper.to_dict, _new(before.papers, after.papers)))
    session.create_nodes(graph.IDENTIFIER, ({"key": key} for key in new_keys))
    session.create_nodes(graph.COLLECTION, ({"name": name} for name in new_names))
    for kind, old, new in _plain_edges(before, after):
        session.create_edges(kind, ((a, b, {}) for a, b in sorted(new - old)))
    _create_citations(session, after, (pair for pair in after.cites if pair not in before.cites))


def change_and_delete(session: Session, before: Subgraph, after: Subgraph) -> None:
    """Writes the rest of the difference, after `add`."""
    gone = before.papers.keys() - after.papers.keys()

    def to_survivors(pairs: Iterable[Pair]) -> list[Pair]:
        return [pair for pair in pairs if pair[1] not in gone]

    outdated = to_survivors(p for p, how in before.cites.items() if after.cites.get(p) != how)
    for kind, old, new in _plain_edges(before, after):
        session.delete_edges(kind, to_survivors(old - new))
    session.delete_edges(graph.CITES, outdated)
    _create_citations(session, after, (pair for pair in outdated if pair in after.cites))
    session.update_nodes(graph.RECORD, map(_record_node, _changed(before.records, after.records)))
    session.update_nodes(graph.PAPER, map(Paper.to_dict, _changed(before.papers, after.papers)))
    session.delete_nodes(graph.RECORD, before.records.keys() - after.records.keys())
    session.delete_nodes(graph.IDENTIFIER, before.keys() - after.keys())
    session.delete_nodes(graph.PAPER, gone)
    marker.count_revision(session)


def unused(session: Session, ids: Iterable[str], but_for: Container[Pair] = ()) -> set[str]:
    """Those of the papers that nothing cites, shows or links to, apart from the given citations."""
    left = set(ids)
    citations = "MATCH (p:Paper {id: $key})<-[:CITES]-(q:Paper) RETURN q.id, p.id"
    left -= {b for a, b in session.run_each(citations, left) if (a, b) not in but_for}
    for kind in (graph.INCLUDES, graph.TRACES):
        shown = f"MATCH (p:Paper {{id: $key}})<-[:{kind.name}]-(:{kind.start.name}) RETURN p.id"
        left -= {paper_id for (paper_id,) in session.run_each(shown, left)}
    return left - session.linked_by_others(graph.PAPER, left)


def delete_unused_stubs(session: Session, ids: Iterable[str]) -> set[str]:
    """Deletes, and returns, those of the papers that are stubs and unused."""
    doomed = unused(session, papers.stubs(session, ids))
    keys = [key for keys in papers.keys_of(session, doomed).values() for key in keys]
    session.delete_nodes(graph.IDENTIFIER, keys)
    session.delete_nodes(graph.PAPER, doomed)
    return doomed


def _record_node(record: SourceRecord) -> Properties:
    return {"id": record.id, "source": record.source, "data": record.json}


def _create_citations(session: Session, after: Subgraph, pairs: Iterable[Pair]) -> None:
    session.create_edges(graph.CITES, ((a, b, {"matched_by": after.cites[a, b]}) for a, b in pairs))


def _plain_edges(
    before: Subgraph, after: Subgraph
) -> list[tuple[graph.EdgeKind, set[Pair], set[Pair]]]:
    return [
        (graph.DESCRIBES, before.describes, after.describes),
        (graph.IDENTIFIES, before.identifies, after.identifies),
        (graph.CONTAINS, before.contains(), after.contains()),
    ]


def _new(before: Mapping[str, Value], after: Mapping[str, Value]) -> list[Value]:
    return [value for key, value in after.items() if key not in before]


def _changed(before: Mapping[str, Value], after: Mapping[str, Value]) -> list[Value]:
    return [value for key, value in after.items() if key in before and before[key] != value]
