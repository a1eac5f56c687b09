"""From the names of papers to their roadmaps' inputs, fetching those that the graph lacks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from citetree.library import ancestry, lookup
from citetree.library.fetch import fetch_if_needed, lacks_any
from citetree.schema.errors import (
    AmbiguousPaperError,
    CitetreeError,
    InputError,
    NoGraphError,
    NotFoundError,
    ServiceError,
)
from citetree.schema.paper import Paper
from citetree.schema.roadmap import RoadmapInputs
from citetree.schema.settings import RoadmapSettings
from citetree.store import marker
from citetree.store.connection import Connection
from citetree.store.session import Session

_ONE_PAPERS_FAULT = (NotFoundError, AmbiguousPaperError, InputError, ServiceError)

# Each paper's inputs, or the reason why it has none; and the graph's revision.
Reading = tuple[list[RoadmapInputs | CitetreeError], int]


def read(
    connection: Connection, wanted: Sequence[str], settings: RoadmapSettings, *, offline: bool
) -> Reading:
    # Mostly nothing is lacking, and the graph is opened once. With no graph, a fetch may make one.
    with suppress(NoGraphError), connection.read() as session:
        if offline or not lacks_any(connection, session, wanted):
            return _read(session, wanted, settings, {})
    errors = {} if offline else _fetch(connection, wanted)
    if errors.keys() == set(wanted):
        return [errors[paper] for paper in wanted], 0
    with connection.read() as session:
        return _read(session, wanted, settings, errors)


def _read(
    session: Session,
    wanted: Sequence[str],
    settings: RoadmapSettings,
    errors: Mapping[str, CitetreeError],
) -> Reading:
    results: dict[str, RoadmapInputs | CitetreeError] = dict(errors)
    queries: dict[str, Paper] = {}
    for paper in set(wanted) - errors.keys():
        try:
            queries[paper] = _query(session, paper, settings.collection)
        except _ONE_PAPERS_FAULT as error:
            results[paper] = error
    found = ancestry.read_inputs(session, [query.id for query in queries.values()], settings)
    for (paper, query), inputs in zip(queries.items(), found, strict=True):
        results[paper] = inputs if len(inputs.papers) > 1 else _no_references(query)
    return [results[paper] for paper in wanted], marker.revision(session)


def _fetch(connection: Connection, wanted: Sequence[str]) -> dict[str, CitetreeError]:
    errors: dict[str, CitetreeError] = {}
    for paper in wanted:
        try:
            fetch_if_needed(connection, paper)
        except _ONE_PAPERS_FAULT as error:
            errors[paper] = error
    return errors


def _query(session: Session, paper: str, collection: str | None) -> Paper:
    if collection is None:
        return lookup.find_paper(session, paper)
    query = lookup.find_paper(session, paper, lookup.collection(session, collection))
    if not ancestry.within(session, {query.id}, collection) and not query.stub:
        raise NotFoundError(
            f"{query.id} is not in the collection '{collection}'. Name another, or none."
        )
    return query


def _no_references(query: Paper) -> InputError:
    why = {
        "known": "its reference list is empty",
        "unknown": "its references are unknown",
        "withheld": "its publisher withholds its references",
    }[query.references_status]
    if query.stub:
        why = "it is known only from other papers' reference lists"
    return InputError(
        f"There is no roadmap to build for '{query.title or query.id}': {why}. "
        "Load a file that gives its references, or try `citetree fetch` on it."
    )
