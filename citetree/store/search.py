"""Finding papers by their URL, or by words in their title or their authors' names."""

from collections.abc import Sequence

from citetree.store.session import Row, Session

# Ladybug cannot take a parameter inside a lambda, and Neo4j has no list_to_string.
_AUTHORS = {
    "ladybug": "list_to_string(' ', p.authors)",
    "neo4j": "reduce(names = '', name IN p.authors | names + ' ' + name)",
}
# The longest words filter best, and the caller checks the rest.
_MOST_WORDS = 6


def candidates(session: Session, words: Sequence[str]) -> list[Row]:
    """(id, title, year, authors) of the papers that may hold all the `title_words` given.

    Neither database can fold accents or ligatures, so all text beyond ASCII is a candidate.
    """
    longest = sorted(set(words), key=lambda word: (-len(word), word))[:_MOST_WORDS]
    parameters = {f"word{index}": word for index, word in enumerate(longest)}
    text = f"coalesce(p.title, '') + ' ' + coalesce({_AUTHORS[session.dialect]}, '')"
    has_all = " AND ".join(f"toLower(text) CONTAINS ${name}" for name in parameters)
    return session.run(
        f"MATCH (p:Paper) WITH p, {text} AS text WHERE ({has_all}) OR NOT text =~ '[ -~]*' "
        "RETURN p.id, p.title, p.year, p.authors",
        **parameters,
    )


def with_url(session: Session, url: str) -> list[str]:
    rows = session.run("MATCH (p:Paper) WHERE p.url = $url RETURN p.id", url=url)
    return sorted(paper_id for (paper_id,) in rows)
