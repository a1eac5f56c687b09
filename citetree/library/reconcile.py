"""Deriving papers, identifiers and citations again after records are added, changed or dropped."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from citetree.loaders.matching import Work, group, referent
from citetree.loaders.merging import disagreement, merged
from citetree.schema.identifiers import SCHEMES, id_from, key_of, precedence, scheme_of
from citetree.schema.paper import Paper, SourceRecord
from citetree.store import papers, records, roadmaps
from citetree.store.papers import grouped
from citetree.store.records import Subgraph
from citetree.store.session import Session


@dataclass(frozen=True)
class Outcome:
    added_papers: int = 0
    added_citations: int = 0
    # By record id.
    warnings: Mapping[str, str] = field(default_factory=dict)


def reconcile(
    session: Session, put: Sequence[SourceRecord] = (), drop: Sequence[SourceRecord] = ()
) -> Outcome:
    """Stores `put`, deletes `drop`, and brings everything derived from them up to date."""
    stored = records.stored_json(session, (record.id for record in put))
    put = [record for record in put if stored.get(record.id) != record.json]
    if not put and not drop:
        return Outcome()
    before = _connected(session, {key for record in (*put, *drop) for key in record.keys})
    kept = before.records | {record.id: record for record in put}
    for record in drop:
        del kept[record.id]
    works = group(kept.values())
    after, successors = _derived(before, works)
    _derive_citations(session, before, after, works)

    renamed = {old: new for old, new in successors.items() if old != new}
    _drop_unused_stubs(session, before, after, renamed)
    _write(session, before, after, renamed)
    carried = {(renamed.get(a, a), renamed.get(b, b)) for a, b in before.cites}
    return Outcome(
        added_papers=sum(all(r.id not in before.records for r in work.records) for work in works),
        added_citations=len(after.cites.keys() - carried),
        warnings=_warnings(put, works, after),
    )


def _connected(session: Session, keys: set[str]) -> Subgraph:
    """The stored papers that the keys lead to, directly or through keys that papers share."""
    found = Subgraph()
    asked: set[str] = set()
    while keys:
        asked |= keys
        named = {
            paper_id for ids in papers.identified_by(session, keys).values() for paper_id in ids
        }
        new = papers.by_id(session, named - found.papers.keys())
        found.papers |= new
        described = [paper.id for paper in new.values() if not paper.stub]
        for paper_id, its_records in records.describing(session, described).items():
            found.records |= {record.id: record for record in its_records}
            found.describes |= {(record.id, paper_id) for record in its_records}
        for paper_id, its_keys in papers.keys_of(session, new).items():
            found.identifies |= {(key, paper_id) for key in its_keys}
        keys = found.keys() - asked
    return found


def _derived(before: Subgraph, works: Sequence[Work]) -> tuple[Subgraph, dict[str, str]]:
    """The papers that the works give, and what each stored paper has become."""
    after = Subgraph()
    for work in works:
        paper = merged(work)
        after.papers[paper.id] = paper
        after.records |= {record.id: record for record in work.records}
        after.describes |= {(record.id, paper.id) for record in work.records}
        after.identifies |= {(key, paper.id) for key in work.keys}
    claimants = grouped(after.identifies)
    now_describes = dict(after.describes)
    heirs = grouped((old, now_describes[r]) for r, old in before.describes if r in now_describes)
    successors = {}
    for old in before.papers:
        if old in after.papers:
            successors[old] = old
        elif ids := heirs.get(old):
            successors[old] = min(ids, key=precedence)
        elif ids := claimants.get(key_of(old)):
            successors[old] = referent(key_of(old), ids)
        else:
            successors[old] = old
            after.papers[old] = _stub(old)
    # A key that no record gives any more still leads to its paper.
    after.identifies |= {
        (key, successors[old]) for key, old in before.identifies if key not in claimants
    }
    return after, successors


def _derive_citations(
    session: Session, before: Subgraph, after: Subgraph, works: Sequence[Work]
) -> None:
    """Fills in both graphs' citations, for the works and for whoever cites a key that moved."""
    owned, owners = grouped(before.identifies), grouped(after.identifies)
    lost_a_key = {old for key, ids in owned.items() if owners[key] != ids for old in ids}
    citing = records.describing(session, papers.citing(session, lost_a_key) - before.papers.keys())
    were_described = {paper_id for _, paper_id in before.describes}
    before.cites = papers.matches_from(session, were_described | citing.keys())
    citing |= {work.id: work.records for work in works}

    cited = {paper_id: _reference_keys(its_records) for paper_id, its_records in citing.items()}
    elsewhere = {key for keys in cited.values() for key in keys} - owners.keys()
    owners |= papers.identified_by(session, elsewhere)
    for key in sorted(elsewhere - owners.keys()):
        stub = _stub(id_from(key))
        after.papers[stub.id] = stub
        after.identifies.add((key, stub.id))
        owners[key] = [stub.id]
    target = {key: ids[0] if len(ids) == 1 else referent(key, ids) for key, ids in owners.items()}
    scheme = {key: scheme_of(key) for key in owners}
    for paper_id, keys in cited.items():
        for key in keys:
            if target[key] != paper_id:
                how = after.cites.setdefault((paper_id, target[key]), scheme[key])
                if how != scheme[key]:
                    after.cites[paper_id, target[key]] = min(how, scheme[key], key=SCHEMES.index)


def _reference_keys(its_records: Iterable[SourceRecord]) -> Collection[str]:
    return dict.fromkeys(key_of(text) for record in its_records for text in record.references)


def _drop_unused_stubs(
    session: Session, before: Subgraph, after: Subgraph, renamed: Mapping[str, str]
) -> None:
    """Decided before writing, since Neo4j's look-ups slow down as a transaction grows."""
    outside = {
        cited for _, cited in before.cites.keys() - after.cites.keys()
    } - before.papers.keys()
    stubs = {id_ for id_, paper in after.papers.items() if paper.stub and id_ in before.papers}
    stubs |= papers.stubs(session, outside)
    wanted = {cited for _, cited in after.cites} | set(renamed.values())
    doomed = records.unused(session, stubs - wanted, but_for=before.cites)
    for paper_id, keys in papers.keys_of(session, doomed & outside).items():
        before.papers[paper_id] = _stub(paper_id)
        before.identifies |= {(key, paper_id) for key in keys}
    after.papers = {id_: paper for id_, paper in after.papers.items() if id_ not in doomed}
    after.identifies = {(key, id_) for key, id_ in after.identifies if id_ not in doomed}


def _write(session: Session, before: Subgraph, after: Subgraph, renamed: Mapping[str, str]) -> None:
    """A primary key cannot be changed, so the roadmaps of renamed papers are written anew."""
    carried = [roadmaps.read(session, id_) for id_ in roadmaps.showing(session, list(renamed))]
    records.add(session, before, after)
    for stored in filter(None, carried):
        roadmaps.delete(session, stored.roadmap.id)
        roadmaps.create(session, stored.renamed(renamed))
    records.change_and_delete(session, before, after)


def _warnings(
    put: Sequence[SourceRecord], works: Sequence[Work], after: Subgraph
) -> dict[str, str]:
    merges = {record.id: work for work in works if len(work.records) > 1 for record in work.records}
    contested = {key: ids for key, ids in grouped(after.identifies).items() if len(ids) > 1}
    found = {}
    for record in put:
        if key := next(filter(contested.__contains__, record.keys), None):
            ids = ", ".join(contested[key][:3])
            found[record.id] = (
                f"{key} is given for papers that differ ({ids}); they were kept apart"
            )
        elif record.id in merges and (reason := disagreement(record, merges[record.id])):
            found[record.id] = reason
    return found


def _stub(paper_id: str) -> Paper:
    key = key_of(paper_id)
    return Paper(paper_id, doi=id_from(key) if scheme_of(key) == "doi" else None, stub=True)
