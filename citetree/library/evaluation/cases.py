"""Reading each query's roadmap inputs, with the answers that they are scored against."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from time import perf_counter

from citetree.analytics.evaluation.case import Case
from citetree.analytics.roadmap.build import Stages
from citetree.library import anchors, roadmap, roadmap_inputs
from citetree.library.evaluation.passages import passages
from citetree.schema.errors import CitetreeError
from citetree.schema.roadmap import RoadmapInputs
from citetree.schema.root import Root
from citetree.schema.settings import RoadmapSettings
from citetree.store import papers
from citetree.store.connection import Connection

log = logging.getLogger(__name__)


def cases(
    connection: Connection, queries: Sequence[str], settings: RoadmapSettings, stages: Stages
) -> Iterator[Case]:
    """A query that has no roadmap is passed over with a warning, unless none has one."""
    errors: list[CitetreeError] = []
    for start in range(0, len(queries), roadmap.BATCH):
        batch = queries[start : start + roadmap.BATCH]
        began = perf_counter()
        results, _ = roadmap_inputs.read(connection, batch, settings, offline=True)
        seconds = (perf_counter() - began) / len(batch)
        for query, result in zip(batch, results, strict=True):
            if isinstance(result, CitetreeError):
                errors.append(result)
                if len(errors) == len(queries):
                    raise result
                log.warning("Skipped %s: %s", query, result)
        found = [result for result in results if isinstance(result, RoadmapInputs)]
        yield from _answered(connection, found, settings, stages, seconds)


def _answered(
    connection: Connection,
    found: Sequence[RoadmapInputs],
    settings: RoadmapSettings,
    stages: Stages,
    seconds: float,
) -> Iterator[Case]:
    ids = {paper.id for inputs in found for paper in inputs.papers}
    with connection.read() as session:
        references = papers.references_of(session, ids)
        by_year = papers.citers(session, ids)
        answers = [
            (passages(session, i.query), anchors.clicks(session, Root(i.query))) for i in found
        ]
    citers = {id_: list(chain.from_iterable(its.values())) for id_, its in by_year.items()}
    for inputs, (text, clicks) in zip(found, answers, strict=True):
        # A reader's move would tell the clustering part of the answer.
        subject = stages.subject(replace(inputs, moves=()), settings)
        yield Case(subject, references, citers, text, clicks, seconds)
