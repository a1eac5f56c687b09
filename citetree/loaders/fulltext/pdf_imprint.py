"""A paper's own identifiers and year, from what its publisher printed around the text."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from citetree.loaders.draft import Reference
from citetree.loaders.fulltext.pdf_lines import GAP, Line
from citetree.loaders.fulltext.pdf_paragraphs import Joiner
from citetree.loaders.references.found_ids import keys_in, without_ids
from citetree.schema.identifiers import scheme_of

_STAMP = re.compile(r"arXiv: ?\S{9,30}v\d+ ?(?:\[|\d)")
_DOI_LINE = re.compile(
    r"\W{0,3}(?:doi\b|https?://(?:dx\.)?doi\.org|digital object identifier)", re.I
)
_IMPRINT = re.compile(
    r"©|\(c\) ?\d{4}|\bcopyright\b|\A(?:published|proceedings of|accepted|preprint|to appear|dated"
    r"|citation:|cite this|available online|received)|[;,(/] ?(?:published|accepted|dated)\b"
    r"|\bconference on\b.{0,80}\(\w+ \d{4}\)",
    re.I,
)
_RUNS_ON = re.compile(r"\b(?:at|from|in|under|see|via):?$|\($")
_DATE_LINE = re.compile(r"(?:\d\d? )?[A-Z][a-z]{2,8}\.?(?: \d\d?)?,? \d{4}")
_NOT_PUBLICATION = re.compile(r"download|accessed|retrieved|licen[cs]ed to|class files|ISSN", re.I)
_YEAR = re.compile(r"(?<![\w.–/-])(?:19\d\d|20[0-4]\d)(?![\w–-]|\.\d)")
_BRACKETED_YEAR = re.compile(r"\(((?:19|20)\d\d)\)")
# Templates come with these.
_PLACEHOLDER = re.compile(r"(?i)nnnn|xxxx|1122445")


def imprint_of(page: Sequence[Line], outside: Collection[Line], join: Joiner) -> list[str]:
    """The publisher's lines on the first page. `outside`: its margins and all above the title."""
    found: list[tuple[bool, str]] = []
    for at, line in enumerate(page):
        # After "our data are at", the DOI is that of the data.
        is_in_a_sentence = at and _RUNS_ON.search(page[at - 1].text)
        is_a_doi = _DOI_LINE.match(line.text) and not is_in_a_sentence
        is_a_notice = _IMPRINT.search(line.text) and not line.text[0].islower()
        if line in outside or is_a_doi or is_a_notice or _DATE_LINE.fullmatch(line.text):
            is_broken = "10." in line.text and line.text[-1] in "/.-"
            text = join(unnumbered(each) for each in page[at : at + 1 + is_broken])
            found.append((line not in outside, text))
    return [text for _, text in sorted(found, key=lambda each: each[0])]


def unnumbered(line: Line) -> str:
    """Page 1998 is no year."""
    return " ".join(part for part in line.marked.split(GAP) if not part.isdecimal())


def own_ids(
    imprint: Iterable[str], stamp: str, metadata: Mapping[str, str], cited: Iterable[Reference]
) -> dict[str, str]:
    """Never an id that is also in the reference list."""
    others = {key for reference in cited for key in reference.keys}
    stated = (metadata.get(name, "") for name in ("Subject", "Title", "Keywords"))
    ids: dict[str, str] = {}
    for text in (*stated, *imprint, stamp):
        for key in keys_in(text):
            scheme = scheme_of(key)
            is_own = scheme == "doi" or (scheme == "arxiv" and _STAMP.search(text))
            if is_own and key not in others and not _PLACEHOLDER.search(key):
                ids.setdefault(scheme, key)
    return ids


def printed_year(imprint: Iterable[str], ids: Mapping[str, str]) -> int | None:
    """A paper is received, accepted and then published, so the latest; or that of its arXiv id."""
    texts = (without_ids(text) for text in imprint if not _NOT_PUBLICATION.search(text))
    years = [
        int(year) for text in texts for year in _BRACKETED_YEAR.findall(text) or _YEAR.findall(text)
    ]
    if years or "arxiv" not in ids:
        return max(years, default=None)
    short = int(re.findall(r"\d\d", ids["arxiv"])[0])
    return short + (1900 if short > 90 else 2000)


def file_year(metadata: Mapping[str, str], cited: Iterable[Reference]) -> int | None:
    """The year the file was made, if that is soon after its newest reference."""
    made = re.match(r"(?:D:)?(\d{4})", metadata.get("CreationDate", ""))
    newest = max((each.year for each in cited if each.year), default=None)
    return int(made[1]) if made and newest and 0 <= int(made[1]) - newest <= 2 else None
