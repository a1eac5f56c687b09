"""Building roadmaps and writing them into the graph. No lock is held while computing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from citetree.analytics.roadmap.build import Stages, build
from citetree.analytics.roadmap.feedback import named
from citetree.library import ancestry, anchors, lookup, models
from citetree.library.cache import Cache
from citetree.library.fetch import fetch_if_needed
from citetree.library.results import Roadmap
from citetree.schema import graph
from citetree.schema.errors import (
    AmbiguousPaperError,
    CitetreeError,
    DatabaseError,
    InputError,
    NotFoundError,
    ServiceError,
)
from citetree.schema.paper import Paper
from citetree.schema.roadmap import StoredRoadmap
from citetree.schema.settings import Device, RoadmapSettings
from citetree.store import marker, records, roadmaps
from citetree.store.connection import Connection
from citetree.store.session import Session

# Roadmaps that share one transaction, and so one checkpoint.
BATCH = 20


def roadmap(
    connection: Connection, paper: str, settings: RoadmapSettings, device: Device, *, offline: bool
) -> Roadmap:
    ((_, result),) = each(connection, [paper], settings, device, offline=offline)
    if isinstance(result, CitetreeError):
        raise result
    return result


def each(
    connection: Connection,
    wanted: Iterable[str],
    settings: RoadmapSettings,
    device: Device,
    *,
    offline: bool,
) -> Iterator[tuple[str, Roadmap | CitetreeError]]:
    """Each paper with its stored roadmap, or with the reason why it has none."""
    stages = models.stages_for(settings.model, device, Cache(connection.cache_folder))
    remaining = iter(wanted)
    while batch := list(islice(remaining, BATCH)):
        built = [_attempt(connection, paper, settings, stages, offline) for paper in batch]
        saved = iter(_save(connection, [one for one in built if isinstance(one, StoredRoadmap)]))
        for paper, result in zip(batch, built, strict=True):
            yield paper, next(saved) if isinstance(result, StoredRoadmap) else result


def _attempt(
    connection: Connection, paper: str, settings: RoadmapSettings, stages: Stages, offline: bool
) -> StoredRoadmap | CitetreeError:
    try:
        if not offline:
            fetch_if_needed(connection, paper)
        with connection.read() as session:
            query = _query(session, paper, settings.collection)
            inputs = ancestry.read_inputs(session, query.id, settings)
            revision = marker.revision(session)
    except (NotFoundError, AmbiguousPaperError, InputError, ServiceError) as error:
        return error
    if len(inputs.papers) == 1:
        return _no_references(query)
    created = datetime.now(UTC).isoformat(timespec="seconds")
    built = replace(build(inputs, settings, stages), created=created)
    return StoredRoadmap(built, inputs.digest(), revision)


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


def _save(connection: Connection, built: Sequence[StoredRoadmap]) -> list[Roadmap]:
    """They come back as they were stored: with the feedback that their queries have by now."""
    saved: list[Roadmap] = []
    if not built:
        return saved
    with connection.write() as session:
        no_longer_shown: set[str] = set()
        for stored in built:
            if stored.revision != marker.revision(session):
                stored = _caught_up(session, stored)
            feedback = anchors.feedback(session, stored.roadmap.query.id)
            tracks = named(stored.roadmap.tracks, feedback)
            new = replace(stored.roadmap, tracks=tracks, feedback=feedback)
            # After a merge, the roadmap that this one replaces has an id from the former name.
            earlier = roadmaps.tracing(session, [new.query.id]).items()
            for old_id, settings in earlier:
                if old_id == new.id or settings == new.settings:
                    no_longer_shown |= roadmaps.delete(session, old_id)
            roadmaps.create(session, replace(stored, roadmap=new))
            saved.append(Roadmap.of(new))
        records.delete_unused_stubs(session, no_longer_shown)
    return saved


def _caught_up(session: Session, stored: StoredRoadmap) -> StoredRoadmap:
    """Follows any merges that another process made while the roadmap was being computed."""
    ids = {stored.roadmap.query.id, *(entry.id for entry in stored.roadmap.entries())}
    new_ids = {}
    for gone in ids - session.existing(graph.PAPER, ids):
        if not (found := lookup.identified(session, gone)):
            raise DatabaseError(f"{gone} was removed while the roadmap was built. Build it again.")
        new_ids[gone] = found[0]
    return stored.renamed(new_ids)
