"""A roadmap as citetree's JSON, and as the JSON that the MRT authors' viewer reads."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

from citetree.render.text import link_to, title_of
from citetree.schema.roadmap import Entry, RoadmapRecord


def plain(roadmap: RoadmapRecord) -> dict[str, Any]:
    return {
        "id": roadmap.id,
        "direction": roadmap.direction,
        "created": roadmap.created,
        "stale": roadmap.stale,
        "settings": asdict(roadmap.settings),
        "warnings": list(roadmap.warnings),
        "query": _paper(roadmap.query),
        "tracks": [
            {
                "rank": track.rank,
                "label": track.label,
                "labels": list(track.labels),
                "importance": track.importance,
                "papers": [_paper(entry) | _place(entry) for entry in track.papers],
            }
            for track in roadmap.tracks
        ],
        "links": [asdict(link) for link in roadmap.links],
        "feedback": [
            asdict(each) | {"companions": [*each.companions]} for each in roadmap.feedback
        ],
    }


def mrt(roadmap: RoadmapRecord) -> dict[str, Any]:
    """Each branch is [primary timeline, secondary timeline], newest first."""
    references: defaultdict[str, list[str]] = defaultdict(list)
    citations: defaultdict[str, list[str]] = defaultdict(list)
    for citing, cited in roadmap.citations:
        references[citing].append(cited)
        citations[cited].append(citing)

    def node(entry: Entry) -> dict[str, Any]:
        paper = entry.paper
        return {
            "paper_id": paper.id,
            "paper_title": paper.title or title_of(paper),
            "paper_year": paper.year,
            "paper_venue": paper.venue or "",
            "paper_authors": list(paper.authors),
            "paper_citations": max(paper.cited_by_count or 0, entry.times_cited),
            "paper_abstract": paper.abstract or "",
            "citations": citations[paper.id],
            "references": references[paper.id],
            "score": entry.importance,
            "embeddings": list(entry.embedding),
        }

    return {
        "root": node(roadmap.query),
        "branches": [
            [
                [node(entry) for entry in reversed(track.papers) if entry.timeline == timeline]
                for timeline in ("primary", "secondary")
            ]
            for track in roadmap.tracks
        ],
        "importance": [track.importance for track in roadmap.tracks],
        "clusterNames": [track.label for track in roadmap.tracks],
        "tagGroups": [list(track.labels) for track in roadmap.tracks],
        "related_paper_titles": [e.title or title_of(e.paper) for e in roadmap.most_important(5)],
    }


def _place(entry: Entry) -> dict[str, Any]:
    return {"importance": entry.importance, "parts": dict(entry.parts), "timeline": entry.timeline}


def _paper(entry: Entry) -> dict[str, Any]:
    paper = entry.paper
    return {
        "id": paper.id,
        "title": paper.title,
        "year": paper.year,
        "authors": list(paper.authors),
        "venue": paper.venue,
        "url": link_to(paper),
        "stub": paper.stub,
        "reference": paper.reference,
        "nearest": list(entry.nearest),
    }
