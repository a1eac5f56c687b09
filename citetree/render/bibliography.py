"""Papers with their references, in formats that citetree and other tools read."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

from citetree.render import formats, tables
from citetree.render.text import inert
from citetree.schema.identifiers import CATALOGUES, LOCAL, REGISTRIES, id_from, key_of, scheme_of
from citetree.schema.names import surname
from citetree.schema.paper import PAPER_FIELDS, Paper, title_words
from citetree.schema.reports import Exported

ExportFormat = Literal["jsonl", "csv", "bibtex", "ris"]

_SUFFIXES: dict[ExportFormat, str] = {
    "jsonl": ".jsonl",
    "csv": ".csv",
    "bibtex": ".bib",
    "ris": ".ris",
}
_FIELDS = [name for name in PAPER_FIELDS if name not in ("stub", "reference")]
_CITED_FIELDS = ("title", "authors", "year", "venue", "volume", "pages", "reference")
# A word in the paper's type, BibTeX's type, RIS's, and BibTeX's name for the venue.
_TYPES = (
    ("chapter|section|incollection", "incollection", "CHAP", "booktitle"),
    ("conf|proceedings", "inproceedings", "CPAPER", "booktitle"),
    ("thesis|dissertation", "phdthesis", "THES", "school"),
    (r"\Abook\Z", "book", "BOOK", "series"),
    ("", "article", "JOUR", "journal"),
)
_MATHS = re.compile(r"(\$(?=[^$]*[\\^_])[^$%#]+\$)")
_TEX = {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}


def named_by(path: Path) -> ExportFormat:
    return formats.named_by(path, _SUFFIXES)


def written(papers: Iterable[Exported], format: ExportFormat) -> Iterator[str]:
    if format == "csv":
        columns = [*_FIELDS, "identifiers", "references"]
        yield tables.csv_line(columns)
        yield from (tables.csv_line(_csv_row(each)) for each in papers)
    elif format == "bibtex":
        taken: dict[str, int] = {}
        yield from (_bibtex(each, _citation_key(each.paper, taken)) for each in papers)
    else:
        yield from map(_ris if format == "ris" else _json_line, papers)


def _json_line(each: Exported) -> str:
    values = _given(each.paper, _FIELDS) | _listing(_other_ids(each))
    if each.references or each.paper.references_status == "known":
        values["references"] = [_json_reference(cited) for cited in each.references]
    return json.dumps(values, ensure_ascii=False) + "\n"


def _json_reference(cited: Exported) -> str | dict[str, Any]:
    described = _given(cited.paper, _CITED_FIELDS)
    if cited.included or not described.keys() & {"title", "reference"}:
        return cited.paper.id
    return described | _listing(_public_ids(cited))


def _listing(ids: list[str]) -> dict[str, Any]:
    return {"identifiers": ids} if ids else {}


def _csv_row(each: Exported) -> list[Any]:
    references = [c.paper.id if c.included else _printed(c) for c in each.references]
    values = {name: getattr(each.paper, name) for name in _FIELDS}
    if len(each.paper.authors) == 1 and re.search(",| and ", each.paper.authors[0]):
        # The semicolon says that this is one name.
        values["authors"] = f"{each.paper.authors[0]};"
    return [*values.values(), _other_ids(each), ";\n".join(references)]


def _bibtex(each: Exported, key: str) -> str:
    paper = each.paper
    _, kind, _, venue = _type_of(paper)
    names = (f"{{{_tex(name)}}}" if " and " in name else _tex(name) for name in paper.authors)
    texts = {"title": paper.title, venue: paper.venue, "year": paper.year, "volume": paper.volume}
    texts |= {"number": paper.issue, "pages": paper.pages, "language": paper.language}
    texts |= {
        "abstract": paper.abstract,
        "keywords": "; ".join(paper.keywords),
        "annote": each.note,
    }
    values = {"author": " and ".join(names)} | {n: _tex(str(v)) for n, v in texts.items() if v}
    links = {"doi": paper.doi, "url": paper.url, "eprint": _id_in("arxiv", each)}
    links |= {"archiveprefix": links["eprint"] and "arXiv", "pmid": _id_in("pmid", each)}
    values |= {name: re.sub(r"[{}\\]", _percent, link) for name, link in links.items() if link}
    values["references"] = ";\n    ".join(_tex(_printed(cited)) for cited in each.references)
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in values.items() if value)
    return inert(f"@{kind}{{{key},\n{lines}}}\n\n")


def _ris(each: Exported) -> str:
    paper = each.paper
    first, last = [*re.split(r"\s*[-–]+\s*", paper.pages or "", maxsplit=1), ""][:2]
    arxiv = _id_in("arxiv", each)
    references = ";\n".join(map(_printed, each.references))
    tagged = [
        ("TY", _type_of(paper)[2]),
        ("TI", paper.title),
        *(("AU", name) for name in paper.authors),
        *[("PY", paper.year), ("T2", paper.venue), ("VL", paper.volume), ("IS", paper.issue)],
        *[("SP", first), ("EP", last), ("DO", paper.doi), ("LA", paper.language)],
        ("UR", paper.url or (arxiv and f"https://arxiv.org/abs/{arxiv}")),
        ("N1", (pmid := _id_in("pmid", each)) and f"PMID: {pmid}"),
        ("N1", each.note),
        ("AB", paper.abstract),
        *(("KW", keyword) for keyword in paper.keywords),
        ("N1", references and f"References: {references}"),
    ]
    return inert("".join(f"{tag}  - {value}\n" for tag, value in tagged if value) + "ER  - \n\n")


def _printed(cited: Exported) -> str:
    """The reference as it was read, or else in Scopus's style, which many tools know."""
    paper = cited.paper
    ids = [id_ for id_ in _public_ids(cited) if scheme_of(key_of(id_)) in ("doi", "arxiv")][:1]
    if paper.reference:
        unsaid = [id_ for id_ in ids if id_.lower() not in paper.reference.lower()]
        return ", DOI ".join([paper.reference, *unsaid])
    if not (paper.title and paper.year):
        return next(iter(_public_ids(cited)), paper.id)
    author = [_abbreviated(name) for name in paper.authors[:1]]
    place = [paper.venue, paper.volume, paper.pages and f"pp. {paper.pages}"]
    text = f"{', '.join([*author, paper.title])} ({paper.year}) {', '.join(filter(None, place))}"
    return ". , ".join([text.strip(), *ids])


def _abbreviated(name: str) -> str:
    family = surname(name)
    initials = "".join(
        f"{word[0]}." for word in re.findall(r"[^\W\d_]+", name.replace(family, "", 1))
    )
    return f"{family}, {initials}" if initials else family


def _given(paper: Paper, names: Iterable[str]) -> dict[str, Any]:
    values = {name: getattr(paper, name) for name in names}
    return {name: value for name, value in values.items() if value or type(value) is int}


def _public_ids(each: Exported) -> list[str]:
    schemes = (*REGISTRIES, *CATALOGUES)
    return [id_from(key) for scheme in schemes for key in each.keys if scheme_of(key) == scheme]


def _other_ids(each: Exported) -> list[str]:
    local = [id_from(key) for key in each.keys if scheme_of(key) == LOCAL]
    return [
        id_ for id_ in (*local, *_public_ids(each)) if id_ not in (each.paper.id, each.paper.doi)
    ]


def _id_in(scheme: str, each: Exported) -> str | None:
    return next((key.partition(":")[2] for key in each.keys if scheme_of(key) == scheme), None)


def _type_of(paper: Paper) -> tuple[str, str, str, str]:
    return next(kind for kind in _TYPES if re.search(kind[0], paper.type or "", re.I))


def _citation_key(paper: Paper, taken: dict[str, int]) -> str:
    author = "".join(title_words(surname(paper.authors[0]))) if paper.authors else ""
    word = next((word for word in title_words(paper.title or "") if len(word) > 3), "")
    key = re.sub(r"[^a-z\d]", "", f"{author}{paper.year or ''}{word}")[:60] or "paper"
    taken[key] = taken.get(key, 0) + 1
    return key if taken[key] == 1 else f"{key}-{taken[key]}"


def _tex(text: str) -> str:
    """Text that TeX prints as it stands. Mathematics stays, if its braces match."""
    parts = _MATHS.split(text)
    return "".join(
        part if number % 2 and _is_balanced(part) else re.sub(r"[\\{}&%$#_]", _escape, part)
        for number, part in enumerate(parts)
    )


def _is_balanced(maths: str) -> bool:
    depth = 0
    for character in maths:
        depth += (character == "{") - (character == "}")
        if depth < 0:
            return False
    return depth == 0


def _escape(special: re.Match[str]) -> str:
    return _TEX.get(special[0], f"\\{special[0]}")


def _percent(special: re.Match[str]) -> str:
    return f"%{ord(special[0]):02X}"
