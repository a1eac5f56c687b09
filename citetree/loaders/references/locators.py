"""Where a cited work stands: the volume, pages and year at the end of a printed reference."""

import re
from dataclasses import dataclass

YEAR = r"(?:1[6-9]|20)\d\d"

_PAGE = r"[A-Za-z]{0,3}\d{1,8}[a-z]?"
_PAGES = rf"(?P<pages>{_PAGE}(?: ?[-‐–—−]{{1,2}} ?{_PAGE})?)(?!\w)"
_VOLUME = r"(?<![\w./–-])(?P<volume>[A-Z]?\d{1,4}[A-Z]?)"
_ISSUE = r"(?: ?\([^()]{1,20}\))"
_DATE = rf"\((?:[\w./–-]{{3,20}} ){{0,2}}{YEAR}\)"
# Most particular first.
_VOLUME_AND_PAGES = tuple(
    re.compile(pattern)
    for pattern in (
        # 2014 Jan;25(3):631-54
        rf"\b{YEAR}[\w -]{{0,12}}; ?(?P<volume>\d{{1,4}})[^:.;]{{0,25}}(?:: ?{_PAGES})?",
        # 50, 1 (Jan. 2007), 36-44 and 12, no. 3 (2010): 1-9 and 12 (2010) 1-9
        rf"{_VOLUME}(?:(?:, |,? no\. ?)[\d–-]{{1,7}}|{_ISSUE})? ?{_DATE}"
        rf"(?:[,:]? (?:pp?\. ?)?{_PAGES}(?! pages| pp)|(?<=[a-z.] \d{{4}}\))(?![,:]))",
        # 54, 2, Article 5
        rf"{_VOLUME}, \d{{1,3}}, Article {_PAGES}",
        # 2010, 132, 1234
        rf"\b{YEAR}, {_VOLUME}{_ISSUE}?, {_PAGES}",
        # 12(3), 1-9 and 12:1-9 and 12, 345 (1999)
        rf"(?<![Nn]o\. )(?<!Article )(?!{YEAR}[,:] ){_VOLUME}"
        rf"(?:{_ISSUE}?(?:, no\. ?\d+)? ?[,:] ?|{_ISSUE} )"
        rf"(?:pp?\. ?|Article )?(?!{YEAR}\)?(?:\.|$)){_PAGES}",
        # Phys. Rev. 12 345
        rf"{_VOLUME} {_PAGES}\.?$",
    )
)
_NAMED_VOLUME = re.compile(r"\b(?:[Vv]ol\.? ?|[Vv]olume )(?P<volume>\d{1,5})\b")
_NAMED_PAGES = re.compile(rf"\b(?:pp?\.|pp|[Pp]ages?|Art\. no\.|Article) ?{_PAGES}")
_LONE_VOLUME = re.compile(rf"(?!{YEAR}){_VOLUME}(?: ?\([\d–-]{{1,7}}\)|(?:[.,] {YEAR})?\.?$)")
_LONE_RANGE = re.compile(r"[,.:] (?P<pages>\d{1,6} ?[-–—]{1,2} ?\d{1,6})(?=\.|,| \(|$)")
_BRACKETED_YEAR = re.compile(rf"[( ]({YEAR})[a-z]?\)")
_ANY_YEAR = re.compile(rf"(?<![\w/–-])(?<!\d\.)({YEAR})[a-z]?(?![\w/–-]|\.\d)")


@dataclass(frozen=True)
class Locator:
    # Where it starts in the text, and so where the venue's name ends.
    start: int
    volume: str | None = None
    pages: str | None = None
    year: int | None = None


def locator_in(text: str) -> Locator:
    volume, pages = _volume_and_pages(text)
    # Page 1998 is no year.
    rest = text[: pages.start("pages")] + " " + text[pages.end("pages") :] if pages else text
    years = _BRACKETED_YEAR.findall(rest) or _ANY_YEAR.findall(rest)
    return Locator(
        min((found.start() for found in (volume, pages) if found), default=len(text)),
        volume["volume"] if volume else None,
        re.sub(r" ?[-‐–—−]+ ?", "-", pages["pages"]) if pages else None,
        int(years[-1]) if years else None,
    )


def _volume_and_pages(text: str) -> tuple[re.Match[str] | None, re.Match[str] | None]:
    volume, pages = _NAMED_VOLUME.search(text), _NAMED_PAGES.search(text)
    if volume and pages:
        return volume, pages
    for pattern in _VOLUME_AND_PAGES:
        found = pattern.search(text)
        # In "June 3, pp. 1-9" the number is a day.
        if found and not _follows_a_month(text, found.start()):
            return volume or found, found if found["pages"] else pages
    pages = pages or _LONE_RANGE.search(text)
    return volume or (None if pages else _LONE_VOLUME.search(text)), pages


def _follows_a_month(text: str, at: int) -> bool:
    months = "Jan(uary)?|Feb(ruary)?|March|April|May|June?|July?|Aug(ust)?|Sept?(ember)?"
    months += "|Oct(ober)?|Nov(ember)?|Dec(ember)?"
    return bool(re.search(rf"\b({months})\.? $", text[max(0, at - 12) : at]))
