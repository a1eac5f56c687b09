"""Removing roadmaps, drifts, collections and papers."""

from collections.abc import Collection, Sequence

from citetree.library import lookup
from citetree.library.reconcile import reconcile
from citetree.loaders import fields
from citetree.schema import graph
from citetree.schema.errors import NotFoundError
from citetree.schema.reports import Removal
from citetree.store import collections, drift_writing, papers, records, roadmap_writing, roadmaps
from citetree.store.connection import Connection
from citetree.store.session import Session


def remove(
    connection: Connection, names: Sequence[str], *, only_collections: bool = False
) -> Removal:
    """Each name is a result's id, a collection's name or a paper's id, tried in that order.

    Papers go in batches, since a large collection would not fit one of Neo4j's transactions.
    Its name goes last, so that an interrupted removal can be run again.
    """
    wanted = {fields.text(name) or "" for name in names}
    with connection.write() as session:
        if only_collections:
            wanted = {lookup.collection(session, name) for name in wanted}
        results = set() if only_collections else wanted
        drift_ids = session.existing(graph.DRIFT, results)
        roadmap_ids = session.existing(graph.ROADMAP, results)
        wanted = wanted - drift_ids
        doomed = session.existing(graph.COLLECTION, wanted - roadmap_ids)
        named = {_paper_id(session, name) for name in sorted(wanted - roadmap_ids - doomed)}
        _delete_roadmaps(session, roadmap_ids)
        for drift_id in sorted(drift_ids):
            drift_writing.delete(session, drift_id)
        members = [id_ for name in sorted(doomed) for id_ in collections.members(session, name)]
    ids = list(dict.fromkeys([*sorted(named), *members]))
    gone: set[str] = set()
    for start in range(0, len(ids), connection.batch_size):
        with connection.write() as session:
            batch = ids[start : start + connection.batch_size]
            removed, their_roadmaps = _remove_papers(session, batch, named, doomed)
        gone |= removed
        roadmap_ids |= their_roadmaps
    with connection.write() as session:
        session.delete_nodes(graph.COLLECTION, doomed)
        stubs = len(papers.stubs(session, gone))
    return Removal(len(roadmap_ids), len(doomed), len(gone), stubs, len(drift_ids))


def _remove_papers(
    session: Session, ids: Sequence[str], named: set[str], doomed: set[str]
) -> tuple[set[str], set[str]]:
    """A paper goes when its last record does, and takes its own roadmaps along."""
    described = records.describing(session, ids)
    dropped = {
        paper_id: [r for r in its if paper_id in named or r.collection in doomed]
        for paper_id, its in described.items()
    }
    gone = {id_ for id_, its in described.items() if len(dropped[id_]) == len(its)}
    stubs = set(ids) - described.keys()
    their_roadmaps = set(roadmaps.tracing(session, gone | stubs))
    _delete_roadmaps(session, their_roadmaps)
    gone |= records.delete_unused_stubs(session, stubs)
    reconcile(session, drop=[record for its in dropped.values() for record in its])
    return gone, their_roadmaps


def _delete_roadmaps(session: Session, roadmap_ids: Collection[str]) -> None:
    shown = {
        id_ for roadmap in sorted(roadmap_ids) for id_ in roadmap_writing.delete(session, roadmap)
    }
    records.delete_unused_stubs(session, shown)


def _paper_id(session: Session, name: str) -> str:
    """By identifier only: a mistyped collection name must not remove a paper by its title."""
    if not lookup.identified(session, name):
        raise NotFoundError(
            f"No roadmap, drift, collection or paper has the id '{name}'; nothing was removed. "
            "`citetree list` and `citetree search` show the ids."
        )
    return lookup.find_paper(session, name).id
