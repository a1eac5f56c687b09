"""Reading what a roadmap is built from."""

from collections.abc import Container, Mapping, Sequence
from itertools import combinations

from citetree.analytics.roadmap.selection import select
from citetree.library import anchors
from citetree.loaders.matching.naming import referent
from citetree.schema.identifiers import key_of
from citetree.schema.roadmap import Ancestry, RoadmapInputs
from citetree.schema.settings import RoadmapSettings
from citetree.store import marker, papers, records
from citetree.store.session import Session


def pull(session: Session, query: str, wanted: int, collection: str | None = None) -> Ancestry:
    """The query's references to second order, and further while there are too few papers."""
    orders = {query: 0}
    citations = newest = papers.citations_from(session, [query])
    order = 0
    while newest and (order < 2 or len(orders) < wanted):
        order += 1
        reached = {cited for _, cited in newest} - orders.keys()
        orders |= dict.fromkeys(reached, order)
        newest = papers.citations_from(session, within(session, reached, collection))
        citations = citations + newest
    return Ancestry(query, orders, tuple(sorted(c for c in citations if c[1] in orders)))


def within(session: Session, ids: set[str], collection: str | None) -> set[str]:
    """A paper that only other collections describe may be cited, but leads no further."""
    if collection is None:
        return ids
    described = records.describing(session, ids).items()
    return {id_ for id_, its in described if any(r.collection in (None, collection) for r in its)}


def read_inputs(session: Session, query: str, settings: RoadmapSettings) -> RoadmapInputs:
    ancestry = pull(session, query, settings.papers, settings.collection)
    counts: Mapping[str, int] = {}
    if settings.select == "citations":
        counts = papers.times_cited(session, ancestry.orders)
        counts = {**counts, **papers.reported_counts(session, ancestry.orders)}
    chosen = papers.by_id(session, select(ancestry, settings, counts))
    entries = records.describing(session, [query]).get(query, []) if settings.comentions else []
    return RoadmapInputs(
        query,
        tuple(chosen.values()),
        tuple((a, b) for a, b in ancestry.citations if a in chosen and b in chosen),
        papers.times_cited(session, chosen),
        _pairs(session, [group for entry in entries for group in entry.strong], chosen),
        _pairs(session, [group for entry in entries for group in entry.weak], chosen),
        anchors.moves(session, query, chosen),
    )


def _pairs(
    session: Session, groups: Sequence[Sequence[str]], chosen: Container[str]
) -> tuple[tuple[str, str], ...]:
    owners = papers.identified_by(session, {key_of(name) for group in groups for name in group})
    meant = {key: referent(key, ids) for key, ids in owners.items()}
    found = ({meant.get(key_of(name), "") for name in group} for group in groups)
    inside = (sorted(id_ for id_ in ids if id_ in chosen) for ids in found)
    return tuple(sorted({pair for ids in inside for pair in combinations(ids, 2)}))


def is_stale(
    session: Session, query: str, settings: RoadmapSettings, inputs: str, revision: int
) -> bool:
    """Whether building the roadmap again would start from anything different."""
    if revision == marker.revision(session):
        return False
    return read_inputs(session, query, settings).digest() != inputs
