"""Deriving papers from their records again, as a load would, and comparing with what is stored."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from citetree.library.check.rules import Tally
from citetree.library.reconcile.derive import derive_citations, derive_papers
from citetree.library.reconcile.pairings import changed_pairings
from citetree.library.reconcile.reach import Reach
from citetree.loaders.matching.grouping import group, group_entries
from citetree.schema.identifiers import key_of
from citetree.store import invariants, pairings, papers
from citetree.store.records import Subgraph
from citetree.store.session import Session


def compare(session: Session, ids: Sequence[str], tally: Tally) -> None:
    """It reads their neighbourhood too, but reports on these papers alone."""
    reach = Reach(session, {})
    reach.extend([], map(key_of, ids))
    stored = reach.stored
    paired = {key: {each.reference for each in its} for key, its in reach.pairings.items()}
    works = group(list(stored.records.values()), reach.facts, reach.corrections, paired)
    derived, _ = derive_papers(stored, works, reach.facts, ())

    ours = stored.papers.keys() & ids
    tally.add("identifiers", (f"{key_of(id_)} of {id_}" for id_ in set(ids) - ours))
    moved = stored.describes.items() ^ derived.describes.items()
    unlike = {id_ for id_ in ours if stored.papers[id_] != derived.papers.get(id_)}
    tally.add("papers", unlike | {id_ for (_, id_), _ in moved if id_ in ours})
    keys = stored.identifies ^ derived.identifies
    tally.add("identifiers", (f"{key} of {id_}" for key, id_ in keys if id_ in ours))
    listed = _listed(stored) ^ _listed(derived)
    tally.add("match-keys", {id_ for *_, id_ in listed if id_ in ours})
    tally.add("match-keys", _unpaired(session, reach, ours))
    tally.add("citations", _wrong_citations(session, stored, ours))
    tally.add("collections", _wrong_memberships(session, stored, ours))


def _listed(subgraph: Subgraph) -> set[tuple[str, str | None, str]]:
    return {(key, scheme, id_) for key, (ids, scheme) in subgraph.clues.items() for id_ in ids}


def _unpaired(session: Session, reach: Reach, ours: Collection[str]) -> Iterator[str]:
    records = reach.stored.records
    described = {record_id: paper_id for record_id, paper_id in reach.stored.describes}
    for work in group_entries(records.values(), reach.facts, reach.corrections):
        if len(work.entries) > 1 and (paper_id := described[work.entries[0].id]) in ours:
            wanted = changed_pairings(session, [], [work.entries], records)
            if wanted != pairings.under(session, wanted):
                yield paper_id


def _wrong_citations(session: Session, stored: Subgraph, ours: Collection[str]) -> Iterator[str]:
    """By the stored identifiers, whose own faults have their own rule."""
    wanted = Subgraph(dict(stored.papers), stored.records, set(stored.identifies), stored.describes)
    derive_citations(session, Subgraph(), wanted)
    found = papers.matches_from(session, ours)
    wrong = {pair for pair, _ in found.items() ^ wanted.cites.items() if pair[0] in ours}
    wrong |= {(a, b) for a, b in invariants.repeated_citations(session, ours)}
    return (f"{citing} -> {cited}" for citing, cited in wrong)


def _wrong_memberships(session: Session, stored: Subgraph, ours: Collection[str]) -> Iterator[str]:
    found = Counter(invariants.memberships(session, ours))
    found.subtract(pair for pair in stored.contains() if pair[1] in ours)
    return (f"{paper_id} in {name}" for (name, paper_id), extra in found.items() if extra)
