"""Edge lists: a citing and a cited paper on each row."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from citetree.loaders.draft import Draft, Skip
from citetree.loaders.formats.tables.table import Row, Table, rounded, text_of
from citetree.schema.identifiers import LOCAL, key_of, precedence, scheme_of

_ARROWS = ("->", "==>", "=>", "→")
_COMMENT = re.compile(r"[#%](?!\d)")
_SCHEME_IN_HEADER = re.compile(r"(pmid|corpusid)\Z")


class Citation(NamedTuple):
    line: int
    citing: str
    cited: str


def citation(line: int, citing: str, cited: str) -> Citation | Skip:
    if not (citing and cited):
        return Skip(line, f"no {'cited' if citing else 'citing'} paper")
    complaint = rounded(citing) or rounded(cited)
    return Skip(line, complaint) if complaint else Citation(line, citing, cited)


def drafts(citations: Iterable[Citation | Skip]) -> Iterator[Draft | Skip]:
    for each in citations:
        if isinstance(each, Skip):
            yield each
        else:
            yield Draft(each.line, ids={LOCAL: each.citing}, references=[each.cited])


def in_table(table: Table, ends: tuple[int, int]) -> Iterator[Citation | Skip]:
    schemes = [_SCHEME_IN_HEADER.search(table.header.spellings[at]) for at in ends]
    for row in table.rows():
        if isinstance(row, Skip):
            yield row
        elif not _COMMENT.match(text_of(row.cells[0])):
            ids = [_best(text_of(row.cells[at])) if at < len(row.cells) else "" for at in ends]
            citing, cited = (
                f"{scheme[1]}:{each}" if scheme and each.isdecimal() else each
                for scheme, each in zip(schemes, ids, strict=True)
            )
            if any(map(text_of, row.cells[len(table.header.cells) :])) and bare(row)[2:]:
                yield Skip(row.line, "more cells than the header has columns")
            else:
                yield citation(row.line, citing, cited)


def _best(cell: str) -> str:
    """OpenCitations lists all of a paper's ids in one cell."""
    ids = cell.split()
    if len(ids) < 2 or not all(":" in each for each in ids):
        return cell
    return min(filter(is_registered, ids), key=precedence, default=cell)


def bare(row: Row) -> list[str]:
    """The cells before any comment."""
    cells = takewhile(lambda cell: not _COMMENT.match(cell), map(text_of, row.cells))
    return [cell for cell in cells if cell and cell not in _ARROWS]


def is_registered(identifier: str) -> bool:
    return scheme_of(key_of(identifier)) != LOCAL
