"""Finding again, in a paper's stored text, which paragraph cites which work."""

from citetree.analytics.evaluation.case import Passage
from citetree.loaders.draft import Reference
from citetree.loaders.fulltext.citations import cited_in
from citetree.loaders.matching.naming import referent
from citetree.schema.identifiers import key_of
from citetree.schema.paper import Paper
from citetree.store import papers, records
from citetree.store.session import Session


def passages(session: Session, query: str) -> list[Passage]:
    """Empty without full text. A numbered citation is read as a place in the reference list."""
    described = records.describing(session, [query]).get(query, [])
    record = max(described, key=lambda each: len(each.body or ""), default=None)
    if record is None or not record.body:
        return []
    keys = [key_of(name) for name in record.references]
    owners = papers.identified_by(session, keys)
    ids = [referent(key, owners[key]) if key in owners else "" for key in keys]
    cited = papers.by_id(session, ids)
    references = [_as_reference(cited.get(id_) or Paper(id_)) for id_ in ids]
    numbers = [str(place) for place in range(1, len(ids) + 1)]
    return [
        Passage(paragraph.text, {ids[place] for each in paragraph.mentions for place in each.cited})
        for paragraph in cited_in(record.body.split("\n\n"), references, numbers)
    ]


def _as_reference(paper: Paper) -> Reference:
    return Reference(paper.reference or "", authors=paper.authors, year=paper.year)
