"""Lining up two sources' lists of one paper's references.

"Kim B, 2014, IEEE T MAGN, V50" says too little to match on. But if another source lists the same
paper's references, and among them just one by Kim in 2014, that is the work meant.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from citetree.loaders.matching.evidence import Facts, agree, could_be_one
from citetree.loaders.matching.work import PAIRED, Corrections, Work, conflict
from citetree.schema.identifiers import scheme_of
from citetree.schema.paper import SourceRecord

# An author who is cited more often than this for one year is left alone.
_MOST_ALIKE = 20

Cited = tuple[SourceRecord, Facts]


def pairs(
    ours: Iterable[SourceRecord], theirs: Iterable[SourceRecord]
) -> Iterator[tuple[str, str]]:
    """The references that fit only each other, less those that matching unites anyway."""
    left, right = _by_author_and_year(ours), _by_author_and_year(theirs)
    for label in left.keys() & right.keys():
        one, other = left[label], right[label]
        if max(len(one), len(other)) > _MOST_ALIKE:
            continue
        evident = {id_ for a in one for b in other if _evident(a, b) for id_ in (a[0].id, b[0].id)}
        fitting = [
            (a[0].id, b[0].id)
            for a in one
            for b in other
            if evident.isdisjoint((a[0].id, b[0].id)) and _fit(a, b)
        ]
        ids = [id_ for pair in fitting for id_ in pair]
        yield from (pair for pair in fitting if ids.count(pair[0]) == ids.count(pair[1]) == 1)


def as_paired(
    works: list[Work], paired: Mapping[str, Collection[str]], corrections: Corrections
) -> list[Work]:
    """A stub joins the one work with which its references are paired, unless that is vaguer."""
    work_of = {record.id: work for work in works for record in work.references}
    partners: defaultdict[Work, set[Work]] = defaultdict(set)
    for key in paired.keys() & work_of.keys():
        partners[work_of[key]] |= {work_of[k] for k in paired[key] if k in work_of} - {work_of[key]}
    detail = {work: _detail(work) for work in partners}
    for stub in sorted(partners, key=detail.__getitem__):
        if stub.entries or len(partners[stub]) != 1:
            continue
        (meant,) = partners[stub]
        is_free = meant and detail[stub] < detail[meant]
        if is_free and not conflict(stub, meant, corrections, share_an_id=False):
            stub.methods |= {record.id: PAIRED for record in stub.references}
            meant.absorb(stub)
    return [work for work in works if work]


def _by_author_and_year(references: Iterable[SourceRecord]) -> dict[tuple[str, int], list[Cited]]:
    found = defaultdict(list)
    for record in references:
        facts = Facts(record.paper)
        if facts.author and record.paper.year:
            found[facts.author_ending, record.paper.year].append((record, facts))
    return found


def _evident(one: Cited, other: Cited) -> bool:
    (ours, a), (theirs, b) = one, other
    shared = (kind for kind, clue in a.clues.items() if b.clues.get(kind) == clue)
    return not set(ours.keys).isdisjoint(theirs.keys) or any(agree(a, b, kind) for kind in shared)


def _fit(one: Cited, other: Cited) -> bool:
    schemes = [set(map(scheme_of, each[0].keys[1:])) for each in (one, other)]
    return schemes[0].isdisjoint(schemes[1]) and could_be_one(one[1], other[1])


def _detail(work: Work) -> tuple[bool, bool, bool, bool, int, str]:
    """Orders works from the vaguest, with no ties."""
    records = work.records
    return (
        bool(work.entries),
        any(record.paper.title for record in records),
        any(len(record.keys) > 1 for record in records),
        any(record.paper.pages for record in records),
        len(records),
        min(record.id for record in records),
    )
