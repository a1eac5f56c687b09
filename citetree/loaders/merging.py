"""One paper from several records, field by field, by rules that look only at the values."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from citetree.loaders.matching import Work, titles_differ
from citetree.schema.identifiers import id_from, scheme_of
from citetree.schema.paper import PAPER_FIELDS, Paper, SourceRecord

# Keeps a file that gives every line one id from taking quadratic time.
_MOST_COMPARED = 10


def _fullest_text(values: Sequence[str]) -> str:
    return max(values, key=lambda text: (not text.isupper(), len(text), text))


def _fullest_list(values: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    return max(values, key=lambda names: (len(names), sum(map(len, names)), names))


def _union(values: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for names in sorted(values) for name in names))


_RULES: dict[str, Callable[[Sequence[Any]], Any]] = {
    # An idea dates from its first appearance, usually the preprint.
    "year": min,
    "authors": _fullest_list,
    "keywords": _union,
    "cited_by_count": max,
    "retracted": any,
    "stub": all,
    "references_status": lambda values: min(values, key=("known", "withheld", "unknown").index),
}


def merged(work: Work) -> Paper:
    papers = [record.paper for record in work.records]
    paper = papers[0] if len(set(papers)) == 1 else _combined(papers)
    doi = min((id_from(key) for key in work.keys if scheme_of(key) == "doi"), default=None)
    return replace(paper, id=work.id, doi=doi)


def disagreement(record: SourceRecord, work: Work) -> str | None:
    """What the user should know if the work's other records contradict this one."""
    own = Work([record])
    for other in work.records[:_MOST_COMPARED]:
        theirs = Work([other])
        dois = [{key for key in each.keys if scheme_of(key) == "doi"} for each in (own, theirs)]
        if titles_differ(own, theirs) or (all(dois) and dois[0].isdisjoint(dois[1])):
            return (
                f"{record.paper.id} has another title or DOI in {other.source}, and the two were "
                "merged; if they are different papers, give them different ids"
            )
        if record.paper.year and other.paper.year and other.paper.year < record.paper.year:
            return (
                f"{record.paper.id} keeps the earlier year {other.paper.year}, from {other.source}"
            )
    return None


def _combined(papers: Sequence[Paper]) -> Paper:
    chosen = {}
    for name in PAPER_FIELDS:
        if values := [value for paper in papers if (value := getattr(paper, name)) is not None]:
            chosen[name] = _RULES.get(name, _fullest_text)(values)
    return Paper(**chosen)
