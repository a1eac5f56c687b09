"""Scopus's references, in its two styles. The title may be missing from either.

Until 2023:  Aria, M., Cuccurullo, C., A title (2017) J. Informetr., 11 (4), pp. 959-975
Since:       Aria M., Cuccurullo C., A title, J. Informetr., 11, 4, pp. 959-975, (2017)

In the newer, authors may also stand between semicolons, as the references do.
"""

import re
from collections.abc import Sequence

from citetree.loaders.draft import Reference
from citetree.loaders.references.found_ids import keys_in, without_ids

_YEAR = r"\((1[5-9]\d\d|20\d\d)\)"
_ANY_YEAR = re.compile(_YEAR)
_LAST_YEAR = re.compile(rf"(?:, |\A){_YEAR}\Z")
# Followed by the source, where APA puts a full stop.
_MIDDLE_YEAR = re.compile(rf"(?:\A| ){_YEAR}(?:,? |\Z)")
_CAPITAL = r"[^\W\d_a-zß-ÿ]"
_WORD = r"[^\W\d_][^\s\d,;:.()]*"
_FAMILY = rf"{_WORD}(?: {_WORD}){{0,3}}?(?: [JS]r\.?)?"
_DOTTED = rf"(?:(?:{_CAPITAL}[a-zA-Z]{{0,2}}\.|{_CAPITAL}(?=-))[ -]?-?){{1,5}}"
_BARE = rf"(?:{_CAPITAL}-?){{1,4}}\.?"
_SUFFIX = r"(?:, (?:[JS]r\.?|I{2,3})(?=,))?"
_OLDER_NAME = re.compile(rf"({_FAMILY}), ({_DOTTED}|{_BARE}){_SUFFIX}(?:,\s*|\Z)")
_NEWER_NAME = re.compile(rf"({_FAMILY}) ({_DOTTED}|{_BARE}){_SUFFIX}(?:[,;]\s*|\Z)")
_WHOLE_NAME = re.compile(
    rf"({_FAMILY}), ({_CAPITAL}[^\s\d,;:]*(?: {_CAPITAL}[^\s\d,;:]*){{0,2}})(?:[,;]\s*|\Z)"
)
_AND_OTHERS = re.compile(r"et al\.?,\s*", re.I)
_EDITORS = re.compile(r"\bEds?\.\)?\Z|\(Eds?\.?\)")
_PAGES = re.compile(r", pp?\. ?(\w[^\s,]*?)\.?(?=,|\Z| )")
_VOLUME = r"(?:[A-Z]{1,4}[ -]?)?\d{1,5}[A-Z]?(?:[-–/]\d{1,5})?(?: [A-Z]{1,5})?"
_OLDER_VOLUME = re.compile(rf", ({_VOLUME})(?: \([^()]*\))?\.?(?=,|\Z| ,)")
_NEWER_VOLUME = re.compile(rf", ({_VOLUME})(?:, (?:[\w.]{{1,7}} )?\d[\w–/-]{{0,9}})?\Z")
_ARTICLE_NUMBER = re.compile(r"(?<![\w.-])(?:\d{6,7}|\d\d[A-Z]\d{3}|e\d{4,7})(?![\w.-]\w)")


def fits(text: str) -> bool:
    if _LAST_YEAR.search(text):
        return True
    year = _MIDDLE_YEAR.search(text)
    if not year:
        return False
    before = text[: year.start()]
    # Harvard style has the title after the year, and no comma before it.
    return not before or before.endswith(",") or bool(_authors(before, _OLDER_NAME)[1].strip())


def parse(text: str) -> Reference:
    return _newer(text) if _LAST_YEAR.search(text) else _older(text)


def joined(pieces: Sequence[str]) -> list[str]:
    """The references, from a list that was cut at every semicolon."""
    dated = [piece for piece in pieces if _ANY_YEAR.search(piece)]
    if not dated or not any(map(fits, dated)):
        return list(pieces)
    is_newer = 2 * sum(bool(_LAST_YEAR.search(piece)) for piece in dated) > len(dated)
    starts = _starts_newer if is_newer else _starts_older
    references = [[pieces[0]]]
    has_year = bool(_ANY_YEAR.search(pieces[0]))
    for piece in pieces[1:]:
        if starts(piece, references[-1][-1], has_year):
            references.append([])
            has_year = False
        references[-1].append(piece)
        has_year |= bool(_ANY_YEAR.search(piece))
    return ["; ".join(reference) for reference in references]


def _starts_newer(piece: str, previous: str, has_year: bool) -> bool:
    if _LAST_YEAR.search(previous):
        return True
    is_only_a_name = any(name.fullmatch(previous) for name in (_NEWER_NAME, _WHOLE_NAME))
    return not is_only_a_name and len(previous.split()) > 2 and bool(_NEWER_NAME.match(piece))


def _starts_older(piece: str, previous: str, has_year: bool) -> bool:
    if has_year and _ANY_YEAR.search(piece):
        return True
    authors, rest = _authors(piece, _OLDER_NAME)
    return bool(authors and rest and not _EDITORS.search(piece)) or piece.startswith("http")


def _older(text: str) -> Reference:
    year = next(_MIDDLE_YEAR.finditer(text))
    authors, title = _authors(text[: year.start()], _OLDER_NAME)
    source, notes = [*re.split(r"\. , |, , ", text[year.end() :], maxsplit=1), ""][:2]
    pages, volume = _PAGES.search(source), _OLDER_VOLUME.search(source)
    venue = source[: min((found.start() for found in (pages, volume) if found), default=None)]
    title = re.sub(r"""\A['"‘“]([^'"]*)['"’”]\Z""", r"\1", title.strip(", "))
    if not title and not volume and not pages:
        # A book.
        title, venue = venue, ""
    number = _ARTICLE_NUMBER.search(without_ids(notes)) if volume else None
    return Reference(
        text,
        keys_in(text),
        title or None,
        authors,
        int(year[1]),
        venue.strip(", ") or None,
        volume[1] if volume else None,
        pages[1] if pages else number and number[0],
    )


def _newer(text: str) -> Reference:
    rest, year, _ = _LAST_YEAR.split(text)
    authors, rest = _first_that_fits(rest)
    if pages := _PAGES.search(rest):
        rest = rest[: pages.start()]
    if volume := _NEWER_VOLUME.search(rest):
        rest = rest[: volume.start()]
    title, _, venue = rest.rpartition(", ")
    if not title and not volume:
        title, venue = venue, ""
    return Reference(
        text,
        keys_in(text),
        title or None,
        authors,
        int(year),
        venue or None,
        volume[1] if volume else None,
        pages[1] if pages else None,
    )


def _first_that_fits(text: str) -> tuple[tuple[str, ...], str]:
    for name in (_NEWER_NAME, _OLDER_NAME):
        if (found := _authors(text, name))[0]:
            return found
    # Whole names look like the start of a title, so only a semicolon lets another follow.
    authors: list[str] = []
    while (match := _WHOLE_NAME.match(text)) and match.end() < len(text):
        authors.append(f"{match[1]}, {match[2]}")
        text = text[match.end() :]
        if ";" not in match[0]:
            break
    return tuple(authors), text


def _authors(text: str, name: re.Pattern[str]) -> tuple[tuple[str, ...], str]:
    """The names that open the text, and what follows them."""
    authors, at = [], 0
    while match := name.match(text, at):
        authors.append(f"{match[1]}, {match[2].strip()}")
        at = match.end()
    others = _AND_OTHERS.match(text, at)
    return tuple(authors), text[others.end() if others else at :]
