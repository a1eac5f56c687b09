"""Building roadmaps and writing them into the graph. No lock is held while computing."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from citetree.analytics.roadmap.feedback import named
from citetree.library import anchors, lookup, maps
from citetree.library.results import Roadmap
from citetree.library.roadmap_building import Builder, Building, on_two_cores
from citetree.library.roadmap_inputs import fetch_lacking, read, read_fetched, read_root
from citetree.schema import graph
from citetree.schema.errors import (
    CitetreeError,
    DatabaseError,
    InputError,
)
from citetree.schema.roadmap import RoadmapInputs, StoredRoadmap
from citetree.schema.root import Root
from citetree.schema.settings import Device, RoadmapSettings
from citetree.store import marker, records, roadmap_writing, roadmaps
from citetree.store.connection import Connection, connect
from citetree.store.session import Session

# Roadmaps that share one reading, and one transaction with its checkpoint. A cluster's task is one.
BATCH = 20

# Each name with its roadmap, or the reason why it has none.
Built = list[tuple[str, StoredRoadmap | CitetreeError]]


class Batch(NamedTuple):
    names: list[str]
    # Those that were to be fetched, and could not be.
    errors: dict[str, CitetreeError]


def roadmap(
    connection: Connection,
    paper: str | Root,
    settings: RoadmapSettings,
    device: Device,
    *,
    offline: bool,
) -> Roadmap:
    if isinstance(paper, Root):
        building = Building(settings, device, connection.cache_folder)
        (built,) = _built(*read_root(connection, paper, settings), building)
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
    scheduler: str | None = None,
) -> Iterator[tuple[str, Roadmap | CitetreeError]]:
    """Each paper with its stored roadmap, or with the reason why it has none.

    Only this process fetches and writes, so a task that is lost, or done twice, does no harm.
    """
    device = maps.device_on(scheduler, device, settings.model)
    remaining = iter(wanted)
    batches = (Batch(names, {}) for names in iter(lambda: list(islice(remaining, BATCH)), []))
    work: Callable[[Batch], Built]
    if scheduler is None:
        building = Building(settings, device, connection.cache_folder)
        work = partial(_here, connection, building, offline)
    else:
        work = _OnWorker.of(connection, settings)
        if not offline:
            batches = (Batch(n, fetch_lacking(connection, n, settings)) for n, _ in batches)
    with maps.on(scheduler) as map_:
        for built in map_(work, batches):
            saved = iter(
                _save(connection, [it for _, it in built if isinstance(it, StoredRoadmap)])
            )
            for paper, result in built:
                yield paper, next(saved) if isinstance(result, StoredRoadmap) else result


def _here(connection: Connection, building: Building, offline: bool, batch: Batch) -> Built:
    with on_two_cores(building, len(batch.names)) as build:
        reading = read(connection, batch.names, building.settings, offline=offline)
        return list(zip(batch.names, _built(*reading, build), strict=True))


@dataclass(frozen=True)
class _OnWorker:
    """It holds no credentials: a worker has them in its environment, and a cache of its own."""

    url: str
    database: str
    settings: RoadmapSettings

    @classmethod
    def of(cls, connection: Connection, settings: RoadmapSettings) -> "_OnWorker":
        if "://" not in connection.name:
            raise InputError(
                f"Workers cannot read the embedded database {connection.name}. "
                "Use --db neo4j://HOST, or leave out --scheduler."
            )
        return cls(connection.name, os.environ.get("NEO4J_DATABASE", ""), settings)

    def __call__(self, batch: Batch) -> Built:
        if (its := os.environ.get("NEO4J_DATABASE", "")) != self.database:
            raise DatabaseError(
                f"NEO4J_DATABASE is '{its}', and the command's is '{self.database}'. "
                "Set the same for both, and start the worker again."
            )
        with closing(connect(self.url)) as connection:
            reading = read_fetched(connection, batch.names, self.settings, batch.errors)
        return list(zip(batch.names, _built(*reading, self._building), strict=True))

    @cached_property
    def _building(self) -> Building:
        return Building(self.settings, "cpu", connect(self.url).cache_folder)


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
