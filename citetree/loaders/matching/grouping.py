"""From records to works: by identifiers, then by title, then by author, volume and page."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from citetree.loaders.matching.evidence import Facts
from citetree.loaders.matching.matcher import Matcher
from citetree.loaders.matching.naming import claim, name_all
from citetree.loaders.matching.pairing import as_paired
from citetree.loaders.matching.work import MANUAL, Corrections, Work, key_order
from citetree.schema.identifiers import scheme_of
from citetree.schema.paper import SourceRecord


def group_entries(
    records: Iterable[SourceRecord], facts: Mapping[str, Facts], corrections: Corrections
) -> list[Work]:
    """Leaves references out, so that none can make two papers one."""
    by_own_key: defaultdict[str, Work] = defaultdict(Work)
    for record in _in_order(record for record in records if not record.paper.stub):
        by_own_key[record.keys[0]].entries.append(record)
    matcher = Matcher(facts, corrections)
    return _as_corrected(matcher.by_clues(matcher.by_keys(list(by_own_key.values()))), corrections)


def group(
    records: Collection[SourceRecord],
    facts: Mapping[str, Facts],
    corrections: Corrections,
    paired: Mapping[str, Collection[str]],
) -> list[Work]:
    """The works, named and sorted by id. References that fit no paper join each other as stubs."""
    matcher = Matcher(facts, corrections)
    works = group_entries(records, facts, corrections)
    references = [Work.of(record) for record in _in_order(r for r in records if r.paper.stub)]
    loose = matcher.attach(references, works, ids_only=True)
    identified = matcher.by_keys([work for work in loose if _has_sure_ids(work)])
    if identified:
        works = matcher.by_clues(works + identified, entries_too=False)
    loose = [work for work in loose if work and not _has_sure_ids(work)]
    # A reference that has joined a work may be the bridge for another.
    while len(left := matcher.attach(loose, works, ids_only=False)) < len(loose):
        loose = left
    works = as_paired(works + matcher.by_clues(matcher.by_keys(loose)), paired, corrections)

    carried = {key for work in works for key in work.keys} if corrections else set()
    works += [
        Work(granted=(k,)) for k, c in sorted(corrections.items()) if c.same and k not in carried
    ]
    return name_all(_as_corrected(works, corrections))


def _in_order(records: Iterable[SourceRecord]) -> list[SourceRecord]:
    return sorted(records, key=lambda record: (key_order(record.keys[0]), record.id))


def _has_sure_ids(stub: Work) -> bool:
    """Web of Science lists several DOIs where it cannot tell which is meant."""
    schemes = [scheme_of(key) for key in stub.references[0].keys[1:]] if not stub.entries else []
    return 0 < len(schemes) == len(set(schemes))


def _as_corrected(works: list[Work], corrections: Corrections) -> list[Work]:
    """The user's merges overrule every conflict."""
    pairs = sorted((a, b) for a, each in corrections.items() for b in each.same if a < b)
    for pair in pairs:
        one, other = (_carrier(key, works) for key in pair)
        if one and other and one is not other:
            if other.entries and not one.entries:
                one, other = other, one
            other.methods |= {record.id: MANUAL for record in other.witnesses}
            one.absorb(other)
    return [work for work in works if work]


def _carrier(key: str, works: Sequence[Work]) -> Work | None:
    carriers = (work for work in works if key in work.keys)
    return min(carriers, key=lambda work: claim(key, work.records), default=None)
