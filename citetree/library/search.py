"""Searching titles and authors."""

from collections.abc import Sequence

from citetree.loaders import fields
from citetree.schema.errors import InputError
from citetree.schema.identifiers import key_of
from citetree.schema.paper import title_words
from citetree.schema.reports import SearchHit
from citetree.store import collections, papers
from citetree.store import search as statements
from citetree.store.session import Session

MAX_CHARACTERS = 2000

# How well a paper matches, best first.
WHOLE_TITLE, MAIN_TITLE, PHRASE, WORDS, BEGINNINGS = range(5)


def search(session: Session, text: str, limit: int, within: str | None) -> list[SearchHit]:
    """The paper that has the text as its identifier, then those that match its words."""
    key = key_of(fields.text(text) or "")
    ids = papers.identified_by(session, [key]).get(key, [])
    ids = _members(session, ids, within)
    cited = papers.times_cited(session, ids)
    named = [
        SearchHit(paper.id, paper.title, paper.year, paper.authors, cited.get(paper.id, 0))
        for paper in papers.by_id(session, ids).values()
    ]
    matching = [hit for _, hit in ranked(session, text, limit, within) if hit.id not in ids]
    return (named + matching)[:limit]


def ranked(
    session: Session, text: str, limit: int, within: str | None
) -> list[tuple[int, SearchHit]]:
    """Papers whose title and authors hold every word; the closest, then the most cited, first."""
    words = title_words(text)
    if not words or len(text) > MAX_CHARACTERS:
        raise InputError(f"Give one or more words to look for, in {MAX_CHARACTERS} characters.")
    rows = {row[0]: row for row in statements.candidates(session, words)}
    grades = {
        paper_id: grade
        for paper_id, title, _, authors in rows.values()
        if (grade := _grade(words, title or "", authors or ())) is not None
    }
    ids = _members(session, list(grades), within)
    cited = papers.times_cited(session, ids)
    best = sorted(ids, key=lambda id_: (grades[id_], -cited.get(id_, 0), id_))[:limit]
    return [
        (grades[id_], SearchHit(id_, title, year, tuple(authors or ()), cited.get(id_, 0)))
        for id_, title, year, authors in map(rows.__getitem__, best)
    ]


def _members(session: Session, ids: list[str], within: str | None) -> list[str]:
    return ids if within is None else collections.among(session, within, ids)


def _grade(words: Sequence[str], title: str, authors: Sequence[str]) -> int | None:
    in_title = title_words(title)
    if in_title == words:
        return WHOLE_TITLE
    if title_words(title.partition(":")[0]) == words:
        return MAIN_TITLE
    if f" {' '.join(words)} " in f" {' '.join(in_title)} ":
        return PHRASE
    present = {*in_title, *title_words(" ".join(authors))}
    if present.issuperset(words):
        return WORDS
    # Scripts that have no spaces between words match anywhere.
    begun = (
        any(have.startswith(word) or (word > "\u3000" and word in have) for have in present)
        for word in words
    )
    return BEGINNINGS if all(begun) else None
