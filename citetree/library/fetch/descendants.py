"""Fetching what cites a paper, when a forward roadmap needs it."""

import logging

from citetree.library import lookup
from citetree.library.fetch.entry import fetch, is_an_identifier
from citetree.library.fetch.reading import read_if_there
from citetree.schema.errors import NotFoundError, ServiceError
from citetree.schema.fetching import FetchOptions
from citetree.schema.progress import Progress
from citetree.store import papers, records
from citetree.store.connection import Connection
from citetree.store.session import Session

log = logging.getLogger(__name__)

MOST_CITING = 1000


def lacks_citers(session: Session, name: str) -> bool:
    """Whether the graph has none, or of a fetched paper's under half."""
    if not is_an_identifier(name.strip()):
        return False
    ids = lookup.identified(session, name.strip())
    if len(ids) != 1:
        return not ids
    known = papers.times_cited(session, ids).get(ids[0], 0)
    is_loaded = any(each.collection for each in records.describing(session, ids).get(ids[0], ()))
    reported = 0 if is_loaded else papers.reported_counts(session, ids).get(ids[0], 0)
    return not known or 2 * known < min(reported, MOST_CITING)


def fetch_citers_if_needed(
    connection: Connection, name: str, progress: Progress | None = None
) -> None:
    lacks = read_if_there(connection, lambda session: lacks_citers(session, name))
    if not (is_an_identifier(name.strip()) if lacks is None else lacks):
        return
    try:
        fetch(connection, [name], FetchOptions(citing=True, limit=MOST_CITING), progress)
    except (ServiceError, NotFoundError) as error:
        if not read_if_there(connection, lambda session: lookup.identified(session, name.strip())):
            raise
        log.warning("%s The roadmap is built from what the graph has.", error)
