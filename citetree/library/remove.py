"""Removing roadmaps, collections and papers, all in one transaction."""

from collections.abc import Sequence

from citetree.library import lookup
from citetree.library.reconcile import reconcile
from citetree.loaders import fields
from citetree.schema import graph
from citetree.schema.errors import NotFoundError
from citetree.schema.reports import Removal
from citetree.store import collections, records, roadmaps
from citetree.store.session import Session


def remove(session: Session, names: Sequence[str]) -> Removal:
    """Each name is a roadmap's id, a collection's name or a paper's id, tried in that order.

    A paper goes when its last record does, and takes its own roadmaps along.
    """
    wanted = {fields.text(name) or "" for name in names}
    roadmap_ids = session.existing(graph.ROADMAP, wanted)
    collection_names = session.existing(graph.COLLECTION, wanted - roadmap_ids)
    named = {_paper_id(session, name) for name in sorted(wanted - roadmap_ids - collection_names)}
    members = {id_ for name in collection_names for id_ in collections.members(session, name)}

    described = records.describing(session, named | members)
    dropped = {
        paper_id: [r for r in its if paper_id in named or r.collection in collection_names]
        for paper_id, its in described.items()
    }
    gone = named | {id_ for id_, its in described.items() if len(dropped[id_]) == len(its)}
    roadmap_ids |= roadmaps.tracing(session, gone).keys()
    shown = {id_ for roadmap in sorted(roadmap_ids) for id_ in roadmaps.delete(session, roadmap)}
    reconcile(session, drop=[record for its in dropped.values() for record in its])
    session.delete_nodes(graph.COLLECTION, collection_names)
    records.delete_unused_stubs(session, shown | gone)
    stubs = session.existing(graph.PAPER, gone)
    return Removal(len(roadmap_ids), len(collection_names), len(gone), len(stubs))


def _paper_id(session: Session, name: str) -> str:
    """By identifier only: a mistyped collection name must not remove a paper by its title."""
    if not lookup.identified(session, name):
        raise NotFoundError(
            f"No roadmap, collection or paper has the id '{name}'; nothing was removed. "
            "`citetree list` and `citetree search` show the ids."
        )
    return lookup.find_paper(session, name).id
