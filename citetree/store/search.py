"""Finding papers by their URL, or by words in their title or their authors' names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from citetree.schema.paper import title_words
from citetree.store.session import Row, Session

# Ladybug cannot take a parameter inside a lambda, and Neo4j has no list_to_string.
_AUTHORS = {
    "ladybug": "list_to_string(' ', p.authors)",
    "neo4j": "reduce(names = '', name IN p.authors | names + ' ' + name)",
}
# The longest words filter best, and the caller checks the rest.
_MOST_WORDS = 6


def containing(session: Session, words: Sequence[str]) -> list[Row]:
    """(id, title, year, authors) of the papers that may hold all the `title_words` given."""
    longest = sorted(set(words), key=lambda word: (-len(word), word))[:_MOST_WORDS]
    patterns = {f"word{index}": _pattern(word) for index, word in enumerate(longest)}
    authors = _AUTHORS[session.dialect]
    return session.run(
        f"MATCH (p:Paper) WITH p, coalesce(p.title, '') + ' ' + coalesce({authors}, '') AS text "
        f"WHERE {' AND '.join(f'text =~ ${name}' for name in patterns)} "
        "RETURN p.id, p.title, p.year, p.authors",
        **patterns,
    )


def with_url(session: Session, url: str) -> list[str]:
    rows = session.run("MATCH (p:Paper) WHERE p.url = $url RETURN p.id", url=url)
    return sorted(paper_id for (paper_id,) in rows)


def _pattern(word: str) -> str:
    """Matches text that holds the word in any case, with or without accents."""
    # "ß" folds to two letters.
    parts = re.findall("ss|.", word)
    return (
        "(?s).*"
        + "".join(
            "(?:[sS][sS]|ß)" if part == "ss" else f"[{part}{_variants().get(part, '')}]\\p{{M}}*"
            for part in parts
        )
        + ".*"
    )


@cache
def _variants() -> dict[str, str]:
    """For each plain letter, the characters that `title_words` folds to it."""
    variants: defaultdict[str, str] = defaultdict(str)
    alphabets = (*range(0x41, 0x590), *range(0x1E00, 0x2000), *range(0x3040, 0x3100))
    for character in map(chr, alphabets):
        if unicodedata.category(character)[0] == "L":
            variants["".join(title_words(character))] += character
    return dict(variants)
