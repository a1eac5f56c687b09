"""Which records describe one work. The answer depends on the set of records, not their order."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from citetree.schema.identifiers import LOCAL, SCHEMES, key_of, precedence, scheme_of
from citetree.schema.paper import SourceRecord, title_words

# A key that more works than this carry is a placeholder, such as "10.0000/none".
MAX_WORKS_A_KEY = 50

_SUBTITLE = re.compile(r":| [-–] |—")


@dataclass(eq=False)
class Work:
    """Records that describe one paper."""

    records: list[SourceRecord] = field(default_factory=list)

    @property
    def id(self) -> str:
        return min((record.paper.id for record in self.records), key=precedence)

    @property
    def keys(self) -> set[str]:
        return {key for record in self.records for key in record.keys}


def group(records: Iterable[SourceRecord]) -> list[Work]:
    """Records with one id are one work. So are those that share a key and do not conflict."""
    work_of: defaultdict[str, Work] = defaultdict(Work)
    carriers: defaultdict[str, set[str]] = defaultdict(set)
    for record in records:
        work_of[record.keys[0]].records.append(record)
        for key in record.keys:
            carriers[key].add(record.keys[0])
    shared = [key for key, ids in carriers.items() if 1 < len(ids) <= MAX_WORKS_A_KEY]
    for key in sorted(shared, key=_key_order):
        distinct: list[Work] = []
        for own_key in sorted(carriers[key], key=_key_order):
            work = work_of[own_key]
            if work in distinct:
                continue
            if same := next((other for other in distinct if not _conflict(other, work)), None):
                same.records += work.records
                work_of.update({record.keys[0]: same for record in work.records})
            else:
                distinct.append(work)
    return sorted(set(work_of.values()), key=lambda work: work.id)


def referent(key: str, ids: Iterable[str]) -> str:
    """Of the papers that carry a key, the one that a reference to it means."""
    return min(ids, key=lambda paper_id: (key_of(paper_id) != key, precedence(paper_id)))


def _conflict(one: Work, other: Work) -> bool:
    """Two ids of one registry are two works.

    Local ids come from no one registry, since two corpora may each name the same paper. Two of
    them are two works unless the titles agree, which catches a DOI pasted onto the wrong paper.
    """
    for scheme in SCHEMES:
        ours, theirs = ({k for k in work.keys if scheme_of(k) == scheme} for work in (one, other))
        differ = bool(ours and theirs and ours.isdisjoint(theirs))
        if differ and (scheme != LOCAL or titles_differ(one, other)):
            return True
    return False


def titles_differ(one: Work, other: Work) -> bool:
    """A title that lacks the other's subtitle is the same title."""
    ours, theirs = (
        [forms for record in work.records if (forms := _whole_and_main(record))[0]]
        for work in (one, other)
    )
    agree = any(a[0] in b or b[0] in a for a in ours for b in theirs)
    return bool(ours and theirs) and not agree


def _whole_and_main(record: SourceRecord) -> tuple[str, str]:
    title = record.paper.title or ""
    return "".join(title_words(title)), "".join(title_words(_SUBTITLE.split(title)[0]))


def _key_order(key: str) -> tuple[int, str]:
    return SCHEMES.index(scheme_of(key)), key
