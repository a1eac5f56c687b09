"""From the chosen papers to a roadmap: the stages, in order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from citetree.analytics.arrays import Floats, Integers, symmetric
from citetree.analytics.embedding.encoder import Encoder
from citetree.analytics.embedding.papers import embed, sentence_vectors
from citetree.analytics.embedding.propagation import SpectralFilter, Walk
from citetree.analytics.recommend.nearest import nearest
from citetree.analytics.roadmap import timelines
from citetree.analytics.roadmap.caveats import caveats
from citetree.analytics.roadmap.clustering import affinity, kernel_kmeans
from citetree.analytics.roadmap.feedback import with_moves
from citetree.analytics.roadmap.labels import label_tracks
from citetree.analytics.roadmap.selection import numbered
from citetree.analytics.text.lexicon import Lexicon, english
from citetree.analytics.text.tfidf import tfidf
from citetree.analytics.text.tokens import Document, documents
from citetree.schema.feedback import Move
from citetree.schema.paper import Paper
from citetree.schema.roadmap import Entry, RoadmapInputs, RoadmapRecord, Track
from citetree.schema.settings import Device, RoadmapSettings

Clusterer = Callable[[Floats, int, int], Integers]
Labeller = Callable[
    [Sequence[Document], Sequence[Sequence[int]], int, RoadmapSettings], list[list[str]]
]

# Stored scores have this many decimals.
PRECISION = 6


@dataclass(frozen=True)
class Stages:
    """The parts that can be swapped. With no encoder, TF-IDF stands alone."""

    encoder: Encoder | None = None
    lexicon: Lexicon = english
    cluster: Clusterer = kernel_kmeans
    label: Labeller = label_tracks
    device: Device = "cpu"


def build(
    inputs: RoadmapInputs,
    settings: RoadmapSettings,
    stages: Stages,
) -> RoadmapRecord:
    """The roadmap of the query's ancestors.

    Φ of equation 8 is 1 for the query's strong co-mentions, as in the paper, and here ½ for
    its weak ones.

    A paper's importance is its entry in the query's row of the kernel, and a track's is the
    sum of its papers' (equation 11).
    """
    papers = sorted(inputs.papers, key=lambda paper: paper.id)
    ids = [paper.id for paper in papers]
    query = ids.index(inputs.query)
    pairs = numbered(inputs.citations, ids)
    texts = documents(papers, stages.lexicon)
    embeddings = _embeddings(papers, texts, pairs, settings, stages)
    strong, weak = (
        symmetric(numbered(each, ids), len(ids)) for each in (inputs.strong, inputs.weak)
    )
    kernel = affinity(
        embeddings, pairs, np.maximum(strong, weak / 2), settings.alpha, settings.beta
    )
    groups = _tracks(kernel, ids, query, inputs.moves, settings, stages.cluster)
    labels = stages.label(texts, groups, query, settings)

    citations = sorted({(ids[a], ids[b]) for a, b in pairs.tolist()})
    references: dict[str, set[str]] = {paper_id: set() for paper_id in ids}
    for citing, cited in citations:
        references[citing].add(cited)
    closest = nearest(embeddings, settings.recommendations, never=query)
    entries = {
        paper.id: Entry(
            paper,
            importance=round(float(kernel[query, row]), PRECISION),
            timeline="primary"
            if row == query or paper.id in references[ids[query]]
            else "secondary",
            nearest=tuple(ids[other] for other in closest[row]),
            embedding=tuple((embeddings[row].round(PRECISION) + 0.0).tolist()),
            times_cited=inputs.times_cited.get(paper.id, 0),
            parts=_parts(kernel[query, row], embeddings[query] @ embeddings[row]),
        )
        for row, paper in enumerate(papers)
    }
    years = timelines.placed_years({paper.id: paper.year for paper in papers}, citations)
    row_of = {paper_id: row for row, paper_id in enumerate(ids)}
    orders = [
        timelines.in_order(
            [ids[row] for row in group],
            years,
            references,
            lambda a, b: kernel[row_of[a], row_of[b]],
        )
        for group in groups
    ]
    return RoadmapRecord(
        id=settings.roadmap_id(inputs.query),
        query=entries[inputs.query],
        tracks=tuple(
            _track(rank, names, [entries[paper_id] for paper_id in order])
            for rank, (names, order) in enumerate(zip(labels, orders, strict=True), 1)
        ),
        links=tuple(
            link for order in orders for link in timelines.links(order, inputs.query, references)
        ),
        citations=tuple(citations),
        settings=settings,
        warnings=tuple(caveats(papers, papers[query], len(groups), settings)),
    )


def _embeddings(
    papers: Sequence[Paper],
    texts: Sequence[Document],
    pairs: Integers,
    settings: RoadmapSettings,
    stages: Stages,
) -> Floats:
    walk = Walk(pairs, len(papers), stages.device)
    contents = [tfidf(texts, settings.ngrams, settings.features)]
    if stages.encoder is not None:
        contents.append(sentence_vectors(papers, stages.encoder))
    spectral_filter = SpectralFilter(settings.order, settings.filter_mu, settings.filter_theta)
    return embed(contents, walk, spectral_filter, settings.dimensions)


def _tracks(
    kernel: Floats,
    ids: Sequence[str],
    query: int,
    moves: Sequence[Move],
    settings: RoadmapSettings,
    cluster: Clusterer,
) -> list[list[int]]:
    """The rows of each track, most important track first. The query is in none."""
    ancestors = np.delete(np.arange(len(kernel)), query)
    # One paper is no line of research, so a small ancestry gets fewer tracks.
    count = max(1, min(settings.tracks, len(ancestors) // 2))
    among = kernel[np.ix_(ancestors, ancestors)]
    assignment = cluster(among, count, settings.seed)
    assignment = with_moves(
        among, assignment, [*ids[:query], *ids[query + 1 :]], moves, settings.beta
    )
    groups = [ancestors[assignment == label].tolist() for label in sorted(set(assignment.tolist()))]
    return sorted(groups, key=lambda rows: (-kernel[query, rows].sum().round(PRECISION), rows))


def _parts(importance: float, similarity: float) -> dict[str, float]:
    parts = {"similarity": similarity, "citation_bonus": importance - similarity}
    return {name: round(float(value), PRECISION) + 0.0 for name, value in parts.items()}


def _track(rank: int, labels: Sequence[str], entries: Sequence[Entry]) -> Track:
    names = tuple(labels) or (f"track {rank}",)
    importance = round(sum(entry.importance for entry in entries), PRECISION)
    return Track(rank, names[0], names, importance, tuple(entries))
