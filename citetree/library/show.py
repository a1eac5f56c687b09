"""Looking at what is stored: one paper, roadmap or drift, or the list of everything."""

from dataclasses import replace

from citetree.library import ancestry, lookup
from citetree.library.drift import stored as drifts
from citetree.library.results import Drift, Roadmap
from citetree.loaders import fields
from citetree.schema.identifiers import CONTENT, ROW, id_from, scheme_of
from citetree.schema.reports import Listed, Match, PaperDetails
from citetree.schema.settings import RoadmapSettings
from citetree.store import collections, papers, records, roadmaps
from citetree.store.session import Session


def show(session: Session, wanted: str) -> PaperDetails | Roadmap | Drift:
    if drift := drifts.drift(session, fields.text(wanted) or ""):
        return Drift.of(drift)
    stored = roadmaps.read(session, fields.text(wanted) or "")
    if stored is None:
        return _details(session, wanted)
    roadmap = stored.roadmap
    stale = ancestry.is_stale(
        session, roadmap.query.id, roadmap.settings, stored.inputs, stored.revision
    )
    return Roadmap.of(replace(roadmap, stale=stale))


def listing(session: Session) -> list[Listed]:
    listed = [Listed("collection", *each) for each in collections.sizes(session).items()]
    for id_, paper, title, created, settings, inputs, revision, size in roadmaps.summaries(session):
        chosen = RoadmapSettings.from_json(settings, id_)
        stale = ancestry.is_stale(session, paper, chosen, inputs, revision)
        listed.append(Listed("roadmap", id_, size + 1, paper, title, created, stale))
    return listed + drifts.listing(session)


def _details(session: Session, wanted: str) -> PaperDetails:
    paper = lookup.find_paper(session, wanted)
    ids = [paper.id]
    matched = records.matched_to(session, ids)
    its_records = [record for record, _, _ in matched if not record.paper.stub]
    keys = papers.keys_of(session, ids).get(paper.id, ())
    cited = papers.by_id(session, (cited for _, cited in papers.citations_from(session, ids)))
    return PaperDetails(
        paper,
        identifiers=tuple(key for key in keys if scheme_of(key) not in (CONTENT, ROW)),
        references=tuple(sorted(cited.values(), key=lambda p: (-(p.year or 0), p.id))),
        times_cited=papers.times_cited(session, ids).get(paper.id, 0),
        collections=tuple(sorted({r.collection for r in its_records if r.collection})),
        sources=tuple(sorted({record.source for record in its_records})),
        roadmaps=tuple(roadmaps.tracing(session, ids)),
        records=tuple(
            Match(id_from(r.keys[0]), r.source, how, r.paper.reference or r.paper.title)
            for r, _, how in sorted(matched, key=lambda each: (each[0].paper.stub, each[0].keys))
        ),
    )
