"""Reading what roadmaps are built from. Several are read together, to share each scan."""

from collections.abc import Container, Mapping, Sequence
from itertools import combinations

from citetree.analytics.roadmap.selection import select
from citetree.library import anchors
from citetree.loaders.matching.naming import referent
from citetree.schema.identifiers import key_of
from citetree.schema.paper import Paper
from citetree.schema.roadmap import Ancestry, RoadmapInputs
from citetree.schema.settings import RoadmapSettings
from citetree.store import marker, papers, records
from citetree.store.papers import Citers
from citetree.store.session import Session


def pull(
    session: Session, queries: Sequence[str], wanted: int, collection: str | None = None
) -> list[Ancestry]:
    """Each query's references to second order, and further while there are too few papers."""
    orders = {query: {query: 0} for query in queries}
    followed: dict[str, dict[str, list[str]]] = {query: {} for query in queries}
    newest = {query: {query} for query in queries}
    order = 0
    while reached := set().union(*newest.values()):
        references = papers.references_of(
            session, within(session, reached, collection) if order else reached
        )
        order += 1
        for query, ids in newest.items():
            lists = {id_: references[id_] for id_ in sorted(ids) if id_ in references}
            followed[query] |= lists
            goes_on = order <= 2 or len(orders[query]) < wanted
            newest[query] = (
                set().union(*lists.values()) - orders[query].keys() if goes_on else set()
            )
            orders[query] |= dict.fromkeys(newest[query], order)
    return [Ancestry(query, orders[query], followed[query]) for query in queries]


def within(session: Session, ids: set[str], collection: str | None) -> set[str]:
    """A paper that only other collections describe may be cited, but leads no further."""
    if collection is None:
        return ids
    described = records.describing(session, ids).items()
    return {id_ for id_, its in described if any(r.collection in (None, collection) for r in its)}


def read_inputs(
    session: Session, queries: Sequence[str], settings: RoadmapSettings
) -> list[RoadmapInputs]:
    ancestries = pull(session, queries, settings.papers, settings.collection)
    counts: Mapping[str, int] = {}
    if settings.select == "citations":
        candidates = set().union(*(each.orders for each in ancestries))
        counts = papers.times_cited(session, candidates)
        counts = {**counts, **papers.reported_counts(session, candidates)}
    selections = [select(each, settings, counts) for each in ancestries]
    found = papers.by_id(session, set().union(*selections))
    citers = papers.citers(session, found)
    return [
        _inputs(session, ancestry, {id_: found[id_] for id_ in ids}, citers, settings)
        for ancestry, ids in zip(ancestries, selections, strict=True)
    ]


def _inputs(
    session: Session,
    ancestry: Ancestry,
    chosen: Mapping[str, Paper],
    citers: Mapping[str, Citers],
    settings: RoadmapSettings,
) -> RoadmapInputs:
    query, references = ancestry.query, ancestry.references
    entries = records.describing(session, [query]).get(query, []) if settings.comentions else []
    is_papers = settings.method == "paper"
    return RoadmapInputs(
        query,
        tuple(chosen.values()),
        tuple((a, b) for a in chosen for b in references.get(a, ()) if b in chosen),
        {id_: sum(map(len, citers[id_].values())) for id_ in chosen if citers[id_]},
        _pairs(session, [group for entry in entries for group in entry.strong], chosen),
        _pairs(session, [group for entry in entries for group in entry.weak], chosen),
        anchors.moves(session, query, chosen),
        {} if is_papers else _neighbours(session, ancestry, chosen, citers, settings.collection),
    )


def _neighbours(
    session: Session,
    ancestry: Ancestry,
    chosen: Mapping[str, Paper],
    citers: Mapping[str, Citers],
    collection: str | None,
) -> dict[str, tuple[str, ...]]:
    """An ancestor came before the query whatever its date; any other paper, by its year."""
    now, ancestors = chosen[ancestry.query].year, ancestry.references.keys()
    found: dict[str, set[str]] = {id_: set() for id_ in chosen}
    for paper_id, its in found.items():
        for year, citing in citers[paper_id].items():
            its.update(citing if year and now and year < now else ancestors & citing)
    if collection is not None:
        allowed = within(session, set().union(*found.values()), collection)
        found = {id_: its & allowed for id_, its in found.items()}
    return {
        id_: tuple(sorted(its.union(ancestry.references.get(id_, ())).difference(chosen)))
        for id_, its in found.items()
    }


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
    return read_inputs(session, [query], settings)[0].digest() != inputs
