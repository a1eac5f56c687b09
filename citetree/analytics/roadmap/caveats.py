"""What a reader should know before trusting a roadmap."""

import shlex
from collections.abc import Iterator, Sequence

from citetree.schema.paper import Paper
from citetree.schema.settings import RoadmapSettings


def caveats(
    papers: Sequence[Paper], query: Paper, tracks: int, settings: RoadmapSettings
) -> Iterator[str]:
    ancestors = [paper for paper in papers if paper is not query]
    total = len(ancestors)
    if len(papers) < settings.papers:
        yield f"The graph holds only {total} of this paper's ancestors."
    if tracks < settings.tracks:
        yield f"Too few ancestors differ for {settings.tracks} tracks; the roadmap has {tracks}."
    if stubs := sum(paper.stub for paper in ancestors):
        yield (
            f"{stubs} of {total} ancestors {'is' if stubs == 1 else 'are'} known only from "
            "reference lists, so what they cite is missing. To look them up: "
            f"citetree fetch --missing --for {shlex.quote(query.id)}"
        )
    titled = [paper for paper in ancestors if paper.title]
    counts = {
        "without a title, and placed by citations alone": total - len(titled),
        "without an abstract": sum(not (paper.abstract or paper.stub) for paper in titled),
        "without a year, and ordered by citations": sum(paper.year is None for paper in titled),
        "dated later than the paper itself": sum(
            paper.year > query.year for paper in ancestors if paper.year and query.year
        ),
        "retracted": sum(paper.retracted for paper in ancestors),
    }
    for what, count in counts.items():
        if count:
            yield f"{count} of {total} ancestors {'is' if count == 1 else 'are'} {what}."
