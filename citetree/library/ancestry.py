"""Reading what a roadmap is built from."""

from collections.abc import Mapping

from citetree.analytics.roadmap.selection import select
from citetree.schema.roadmap import Ancestry, RoadmapInputs
from citetree.schema.settings import RoadmapSettings
from citetree.store import marker, papers
from citetree.store.session import Session


def pull(session: Session, query: str, wanted: int) -> Ancestry:
    """The query's references to second order, and further while there are too few papers."""
    orders = {query: 0}
    citations = newest = papers.citations_from(session, [query])
    order = 0
    while newest and (order < 2 or len(orders) < wanted):
        order += 1
        reached = {cited for _, cited in newest} - orders.keys()
        orders |= dict.fromkeys(reached, order)
        newest = papers.citations_from(session, reached)
        citations = citations + newest
    return Ancestry(query, orders, tuple(sorted(c for c in citations if c[1] in orders)))


def read_inputs(session: Session, query: str, settings: RoadmapSettings) -> RoadmapInputs:
    ancestry = pull(session, query, settings.papers)
    counts: Mapping[str, int] = {}
    if settings.select == "citations":
        counts = papers.times_cited(session, ancestry.orders)
        counts = {**counts, **papers.reported_counts(session, ancestry.orders)}
    chosen = papers.by_id(session, select(ancestry, settings, counts))
    return RoadmapInputs(
        query,
        tuple(chosen.values()),
        tuple((a, b) for a, b in ancestry.citations if a in chosen and b in chosen),
        papers.times_cited(session, chosen),
    )


def is_stale(
    session: Session, query: str, settings: RoadmapSettings, inputs: str, revision: int
) -> bool:
    """Whether building the roadmap again would start from anything different."""
    if revision == marker.revision(session):
        return False
    return read_inputs(session, query, settings).digest() != inputs
