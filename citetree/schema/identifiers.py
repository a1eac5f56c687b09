"""Identifier keys: one spelling, `scheme:value`, for the many ways to write a paper's id."""

import re
from functools import lru_cache
from urllib.parse import unquote

# An id that belongs to no registry, such as "smith2010": a name that one corpus chose.
LOCAL = "id"
# Best first. A paper's `id` is its best identifier in this order.
SCHEMES = (LOCAL, "doi", "arxiv", "pmid", "openalex", "s2")

_WEB = r"(?:https?://)?(?:www\.)?"
_ARXIV_ID = r"\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z]{2})?/\d{7}"
_ARXIV_PREFIX = rf"arxiv:\s*|10\.48550/arxiv\.|{_WEB}(?:export\.)?arxiv\.org/(?:abs|pdf|html)/"
_DOI_URL = re.compile(rf"{_WEB}(?:dx\.)?doi\.org/", re.I)
_DOI_PREFIX = re.compile(r"\Adoi(?::\s*|\s+)(?=10\.)", re.I)
_SUBJECT_CLASS = re.compile(r"\.[a-z]{2}/")
_PATTERNS = {
    scheme: re.compile(pattern, re.I | re.A)
    for scheme, pattern in {
        # arXiv comes before DOI because an arXiv DOI is the arXiv id.
        "arxiv": rf"(?:{_ARXIV_PREFIX})?({_ARXIV_ID})(?:v\d+)?(?:\.pdf)?/?",
        "doi": r"(10\.\d+(?:\.\d+)*/\S+)",
        "pmid": rf"(?:pmid:\s*|{_WEB}pubmed\.ncbi\.nlm\.nih\.gov/)(\d+)/?",
        # Bare, "W12" is more likely somebody's own id than OpenAlex's.
        "openalex": rf"(?:openalex:|{_WEB}openalex\.org/(?:works/)?|(?=W\d{{7}}))(W\d+)",
        "s2": rf"(?:s2:|{_WEB}semanticscholar\.org/paper/(?:[^/]+/)?)?([0-9a-f]{{40}})",
    }.items()
}


@lru_cache(maxsize=1 << 16)
def key_of(identifier: str) -> str:
    """The key of an id, DOI, arXiv id or URL, e.g. "arXiv:1810.04805v2" -> "arxiv:1810.04805"."""
    text = identifier.strip()
    url = _DOI_URL.match(text)
    bare = unquote(text[url.end() :]) if url else _DOI_PREFIX.sub("", text)
    for scheme, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(bare):
            value = match[1].upper() if scheme == "openalex" else match[1].lower()
            if scheme == "arxiv":
                value = _SUBJECT_CLASS.sub("/", value)
            return f"{scheme}:{value}"
    return f"{LOCAL}:{text}"


def scheme_of(key: str) -> str:
    return key.partition(":")[0]


def id_from(key: str) -> str:
    """The usual way to write a key as a paper's id; `key_of` turns it back."""
    scheme, _, value = key.partition(":")
    if scheme == "arxiv":
        return value if "/" in value else f"arXiv:{value}"
    return value if scheme in (LOCAL, "doi", "s2") else key


def precedence(identifier: str) -> tuple[int, str]:
    """Sorts ids best first."""
    return SCHEMES.index(scheme_of(key_of(identifier))), identifier
