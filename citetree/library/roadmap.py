"""Building roadmaps and writing them into the graph. No lock is held while computing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from citetree.analytics.roadmap.feedback import named
from citetree.library import anchors, lookup, models
from citetree.library.cache import Cache
from citetree.library.results import Roadmap
from citetree.library.roadmap_inputs import read, read_root
from citetree.library.second_core import Builder, builder
from citetree.schema import graph
from citetree.schema.errors import (
    CitetreeError,
    DatabaseError,
)
from citetree.schema.roadmap import RoadmapInputs, StoredRoadmap
from citetree.schema.root import Root
from citetree.schema.settings import Device, RoadmapSettings
from citetree.store import marker, records, roadmap_writing, roadmaps
from citetree.store.connection import Connection
from citetree.store.session import Session

# Roadmaps that share one reading, and one transaction with its checkpoint.
BATCH = 20


def roadmap(
    connection: Connection,
    paper: str | Root,
    settings: RoadmapSettings,
    device: Device,
    *,
    offline: bool,
) -> Roadmap:
    if isinstance(paper, Root):
        stages = models.stages_for(settings.model, device, Cache(connection.cache_folder))
        with builder(1, settings, stages, connection.cache_folder) as build:
            (built,) = _built(*read_root(connection, paper, settings), build)
        if isinstance(built, CitetreeError):
            raise built
        return _save(connection, [built])[0]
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
        with builder(len(batch), settings, stages, connection.cache_folder) as build:
            built = _built(*read(connection, batch, settings, offline=offline), build)
        saved = iter(_save(connection, [one for one in built if isinstance(one, StoredRoadmap)]))
        for paper, result in zip(batch, built, strict=True):
            yield paper, next(saved) if isinstance(result, StoredRoadmap) else result


def _built(
    inputs: Sequence[RoadmapInputs | CitetreeError], revision: int, build: Builder
) -> list[StoredRoadmap | CitetreeError]:
    built = iter(build([one for one in inputs if isinstance(one, RoadmapInputs)]))
    created = datetime.now(UTC).isoformat(timespec="seconds")
    return [
        StoredRoadmap(replace(next(built), created=created), one.digest(), revision)
        if isinstance(one, RoadmapInputs)
        else one
        for one in inputs
    ]


def _save(connection: Connection, built: Sequence[StoredRoadmap]) -> list[Roadmap]:
    """They come back as they were stored: with the feedback that their queries have by now."""
    if not built:
        return []
    with connection.write() as session:
        revision = marker.revision(session)
        current = (one if one.revision == revision else _caught_up(session, one) for one in built)
        saved = [_with_feedback(session, one) for one in current]
        by_query = {one.roadmap.query.id: one for one in saved}
        # After a merge, the roadmap that a new one replaces has an id from the former name.
        new_ids, new_settings = {one.roadmap.id for one in saved}, saved[0].roadmap.settings
        no_longer_shown: set[str] = set()
        seeds = [one.roadmap.root.seeds[0] for one in saved]
        for old_id, settings in roadmaps.tracing(session, seeds).items():
            old_root = roadmaps.root(session, old_id) if settings == new_settings else None
            if old_id in new_ids or (old_root and old_root.id in by_query):
                no_longer_shown |= roadmap_writing.delete(session, old_id)
        roadmap_writing.create(session, *by_query.values())
        records.delete_unused_stubs(session, no_longer_shown)
    return [Roadmap.of(one.roadmap) for one in saved]


def _with_feedback(session: Session, stored: StoredRoadmap) -> StoredRoadmap:
    feedback = anchors.feedback(session, stored.roadmap.root)
    tracks = named(stored.roadmap.tracks, feedback)
    return replace(stored, roadmap=replace(stored.roadmap, tracks=tracks, feedback=feedback))


def _caught_up(session: Session, stored: StoredRoadmap) -> StoredRoadmap:
    """Follows any merges that another process made while the roadmap was being computed."""
    shown = stored.roadmap
    ids = {*shown.root.seeds, *(e.id for e in shown.entries()), *(m.paper.id for m in shown.missed)}
    new_ids = {}
    for gone in ids - session.existing(graph.PAPER, ids):
        if not (found := lookup.identified(session, gone)):
            raise DatabaseError(f"{gone} was removed while the roadmap was built. Build it again.")
        new_ids[gone] = found[0]
    return stored.renamed(new_ids)
