"""Writing, reading and deleting roadmaps."""

from collections.abc import Iterable, Sequence

from citetree.schema import graph
from citetree.schema.roadmap import SCORE_PARTS, Entry, Link, RoadmapRecord, StoredRoadmap, Track
from citetree.schema.settings import RoadmapSettings
from citetree.store import papers
from citetree.store.session import Properties, Row, Session

_PLACE = "p.id, e.importance, e.nearest, e.embedding, " + ", ".join(f"e.{p}" for p in SCORE_PARTS)
_TRACKS = "MATCH (:Roadmap {id: $id})-[:HAS_TRACK]->(t:Track)"
_MEMBERS = f"{_TRACKS}-[e:INCLUDES]->(p:Paper)"


def create(session: Session, *stored: StoredRoadmap) -> None:
    # A merge can leave the query as its own only ancestor.
    kept = [each for each in stored if each.roadmap.tracks]
    roadmaps = [each.roadmap for each in kept]
    tracks = [(r.id, f"{r.id}/{track.rank}", track) for r in roadmaps for track in r.tracks]
    session.create_nodes(graph.ROADMAP, map(_roadmap_node, kept))
    session.create_nodes(graph.TRACK, [_track_node(id_, track) for _, id_, track in tracks])
    session.create_edges(graph.TRACES, [(r.id, r.query.id, _place(r.query)) for r in roadmaps])
    session.create_edges(graph.HAS_TRACK, [(roadmap_id, id_, {}) for roadmap_id, id_, _ in tracks])
    session.create_edges(
        graph.INCLUDES,
        [
            (track_id, entry.id, {"timeline": entry.timeline, "position": at, **_place(entry)})
            for _, track_id, track in tracks
            for at, entry in enumerate(track.papers)
        ],
    )
    session.create_edges(
        graph.PRECEDES,
        [
            (e.older, e.newer, {"roadmap": r.id, "cited": e.cited})
            for r in roadmaps
            for e in r.links
        ],
    )


def relabel(session: Session, roadmap: RoadmapRecord) -> None:
    nodes = (_track_node(f"{roadmap.id}/{track.rank}", track) for track in roadmap.tracks)
    session.update_nodes(graph.TRACK, nodes)


def count_edit(session: Session, roadmap_id: str) -> None:
    """Tells whoever remembers the roadmap that its feedback has changed."""
    session.run("MATCH (r:Roadmap {id: $id}) SET r.edits = r.edits + 1", id=roadmap_id)


def delete(session: Session, roadmap_id: str) -> set[str]:
    """Deletes a roadmap, if there is one, and returns the ids of the papers that it showed."""
    traced = session.run(
        "MATCH (:Roadmap {id: $id})-[:TRACES]->(p:Paper) RETURN p.id", id=roadmap_id
    )
    members = session.run(f"{_MEMBERS} RETURN p.id", id=roadmap_id)
    tracks = session.run(f"{_TRACKS} RETURN t.id", id=roadmap_id)
    session.run(
        f"{_MEMBERS}-[link:PRECEDES]->(:Paper) WHERE link.roadmap = $id DELETE link", id=roadmap_id
    )
    session.delete_nodes(graph.TRACK, [track_id for (track_id,) in tracks])
    session.delete_nodes(graph.ROADMAP, [roadmap_id])
    return {paper_id for (paper_id,) in traced + members}


def read(session: Session, roadmap_id: str) -> StoredRoadmap | None:
    """The roadmap as it was built, with its papers as they are now."""
    found = session.run(
        "MATCH (r:Roadmap {id: $id})-[e:TRACES]->(p:Paper) RETURN r.direction, r.created, "
        f"r.settings, r.warnings, r.inputs, r.revision, {_PLACE}",
        id=roadmap_id,
    )
    if not found:
        return None
    direction, created, settings, warnings, inputs, revision, *query = found[0]
    members = session.run(
        f"{_MEMBERS} RETURN t.rank, e.timeline, {_PLACE} ORDER BY e.position", id=roadmap_id
    )
    shown = papers.by_id(session, [query[0], *(row[2] for row in members)])
    cited = papers.times_cited(session, shown)

    def entry(row: Row) -> Entry:
        timeline, paper_id, importance, nearest, embedding, *parts = row
        return Entry(
            shown[paper_id],
            importance,
            timeline,
            tuple(nearest),
            tuple(embedding),
            cited.get(paper_id, 0),
            dict(zip(SCORE_PARTS, parts, strict=True)),
        )

    def of_rank(rank: int) -> tuple[Entry, ...]:
        return tuple(entry(row[1:]) for row in members if row[0] == rank)

    tracks = session.run(
        f"{_TRACKS} RETURN t.rank, t.label, t.labels, t.importance ORDER BY t.rank", id=roadmap_id
    )
    roadmap = RoadmapRecord(
        id=roadmap_id,
        query=entry(["primary", *query]),
        tracks=tuple(
            Track(rank, label, tuple(labels), weight, of_rank(rank))
            for rank, label, labels, weight in tracks
        ),
        links=_links(session, roadmap_id),
        citations=tuple(c for c in papers.citations_from(session, shown) if c[1] in shown),
        settings=RoadmapSettings.from_json(settings, roadmap_id),
        warnings=tuple(warnings),
        created=created,
        direction=direction,
    )
    return StoredRoadmap(roadmap, inputs, revision)


def summaries(session: Session) -> list[Row]:
    """(id, paper id, title, created, settings, inputs, revision, ancestors), newest first."""
    return session.run(
        "MATCH (q:Paper)<-[:TRACES]-(r:Roadmap)-[:HAS_TRACK]->(:Track)-[:INCLUDES]->(:Paper) "
        "RETURN r.id AS id, q.id, q.title, r.created AS created, r.settings, r.inputs, "
        "r.revision, count(*) ORDER BY created DESC, id"
    )


def tracing(session: Session, ids: Iterable[str]) -> dict[str, RoadmapSettings]:
    """The roadmaps of these papers."""
    statement = "MATCH (:Paper {id: $key})<-[:TRACES]-(r:Roadmap) RETURN r.id, r.settings"
    rows = sorted(map(tuple, session.run_each(statement, ids)))
    return {id_: RoadmapSettings.from_json(settings, id_) for id_, settings in rows}


def showing(session: Session, ids: Sequence[str]) -> set[str]:
    """The roadmaps in which any of these papers appears, as the query or as an ancestor."""
    statement = (
        "MATCH (:Paper {id: $key})<-[:INCLUDES]-(:Track)<-[:HAS_TRACK]-(r:Roadmap) RETURN r.id"
    )
    return {row[0] for row in session.run_each(statement, ids)} | tracing(session, ids).keys()


def _links(session: Session, roadmap_id: str) -> tuple[Link, ...]:
    rows = session.run(
        f"{_MEMBERS}-[link:PRECEDES]->(newer:Paper) WHERE link.roadmap = $id "
        "RETURN p.id, newer.id, link.cited ORDER BY t.rank, e.position",
        id=roadmap_id,
    )
    return tuple(Link(*row) for row in rows)


def _roadmap_node(stored: StoredRoadmap) -> Properties:
    roadmap = stored.roadmap
    return {
        "id": roadmap.id,
        "direction": roadmap.direction,
        "created": roadmap.created,
        "settings": roadmap.settings.to_json(),
        "warnings": list(roadmap.warnings),
        "inputs": stored.inputs,
        "revision": stored.revision,
        "edits": 0,
    }


def _track_node(track_id: str, track: Track) -> Properties:
    return {
        "id": track_id,
        "rank": track.rank,
        "label": track.label,
        "labels": list(track.labels),
        "importance": track.importance,
    }


def _place(entry: Entry) -> Properties:
    return {
        "importance": entry.importance,
        "nearest": list(entry.nearest),
        "embedding": list(entry.embedding),
        **entry.parts,
    }
