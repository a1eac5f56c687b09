"""The title, authors and abstract on a paper's first page."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from citetree.loaders.fulltext.citations import LOWERED, RAISED
from citetree.loaders.fulltext.pdf_lines import GAP, Line, usual_size
from citetree.loaders.fulltext.pdf_paragraphs import Joiner, blocks
from citetree.loaders.references.bylines import CAPITAL, PARTICLE
from citetree.schema.paper import title_words

_RAISED_TEXT = re.compile(f"{RAISED}[^{LOWERED}]*{LOWERED}")
_NOTE_MARK = re.compile(rf"{RAISED}[\W\d]{{0,4}}{LOWERED}\Z|[*∗†‡⋆]+\Z")
_BANNER = re.compile(
    r"(?:(?:the |international |\w+ )?journal of|proceedings of|arxiv:|www\.|https?:)"
    r"|(?:(?:original|research|review|regular|full|open|short) )+"
    r"(?:article|paper|access|research)s?$",
    re.I,
)
_ABSTRACT = re.compile(
    r"(?:A ?(?:bstract|B ?S ?T ?R ?A ?C ?T|b s t r a c t)|a b s t r a c t|Summary|SUMMARY)"
    r"(?:$| ?[-.:–—] ?| (?=[A-Z]))"
)
_AFTER_ABSTRACT = re.compile(
    r"(?:(?:1|I)\.? ?)?(?:I ?ntroduction|Background$)|Key ?words|Index Terms|CCS Concepts|PACS|©"
    r"|Categories and Subject|ACM Reference|JEL |DOI:|Contents$",
    re.I,
)
_NAME = re.compile(
    rf"(?:{CAPITAL}[\w'’.-]{{0,25}} )(?:(?:{CAPITAL}[\w'’.-]{{0,25}}|{PARTICLE}) ){{0,3}}"
    rf"{CAPITAL}[^\W\d_][\w'’-]{{0,30}}"
)
_NO_PERSON = re.compile(
    r"\b(?:univ|institut|department|dept\b|school|college|laborator|labs?\b|cent(?:er|re)\b|inc\b"
    r"|research|academy|facult|hospital|corporation|ieee\b|member\b|fellow\b|science|engineering"
    r"|google|microsoft|technolog|ai\b|usa\b|united |received|group\b|anonymous)",
    re.I,
)
_BETWEEN_NAMES = re.compile(rf"[,;{GAP}·•|&*∗†‡§¶⋆]|\band\b|\bAND\b|\d")
_MOST_TITLE_LINES = 6
_WORDS_IN_AN_ABSTRACT = range(30, 700)


def title_lines(page: Sequence[Line], metadata: Mapping[str, str]) -> list[Line]:
    """The lines that say what the file's properties say, or else those in the largest type."""
    size = usual_size(page)
    candidates = [
        run
        for run in map(_cut_if_plain, _runs(page))
        if sum(map(str.isalpha, text := " ".join(line.text for line in run))) > 3
        and not _BANNER.match(text)
        and not _ABSTRACT.fullmatch(text)
        and len(text) < 400
    ]
    stated = _letters(metadata.get("Title", ""))
    return max(
        candidates,
        key=lambda run: (
            len(stated) > 15
            and run[0].size >= size
            and _letters(" ".join(map(_unmarked, run))) == stated,
            run[0].size > 1.06 * size and " " in " ".join(line.text for line in run),
            round(run[0].size),
            run[0].is_bold,
            -run[0].y,
        ),
        default=[],
    )


def _cut_if_plain(run: list[Line]) -> list[Line]:
    """On a page that is all in one type, only the first line can be taken for the title."""
    runs_on = len(run) > _MOST_TITLE_LINES or any(_ABSTRACT.match(line.text) for line in run[1:])
    return run[:1] if runs_on else run


def title_of(lines: Sequence[Line], join: Joiner) -> str | None:
    return join(map(_unmarked, lines)) or None


def _unmarked(line: Line) -> str:
    return re.sub(f"[{RAISED}{LOWERED}]", "", _NOTE_MARK.sub("", line.marked))


def _letters(text: str) -> str:
    return "".join(title_words(text))


def _runs(lines: Sequence[Line]) -> list[list[Line]]:
    """Lines in one type that follow each other closely."""
    runs: list[list[Line]] = []
    for line in lines:
        last = runs[-1][-1] if runs else None
        is_near = last and line.is_below(last) and line.y - last.y < 2.5 * line.size
        if not (last and is_near and line.has_size(last.size) and line.is_bold == last.is_bold):
            runs.append([])
        runs[-1].append(line)
    return runs


def authors_of(page: Sequence[Line], title: Sequence[Line]) -> list[str]:
    """The names below the title that are set as the first of them is."""
    if not title:
        return []
    below = sorted((line for line in page if line.y > title[-1].y), key=lambda line: round(line.y))
    front = takewhile(lambda line: not (_ABSTRACT.match(line.text) or _is_prose(line)), below[:60])
    named = [(line, names) for line in front if (names := _names(line))]
    if not named:
        return []
    first = named[0][0]
    alike = (
        names
        for line, names in named
        if abs(line.size - first.size) < 0.3 and line.is_bold == first.is_bold
    )
    return list(dict.fromkeys(name for names in alike for name in names))


def _is_prose(line: Line) -> bool:
    return sum(word.isalpha() and word.islower() for word in line.text.split()) > 7


def _names(line: Line) -> list[str]:
    """Those before any affiliation. In "Ann Li, Member, IEEE, Bo Wu" the grade is none."""
    text = re.sub(r"(?:\w+ )?(?:Member|Fellow), IEEE|\([^()]{0,60}\)|^[Bb]y ", ",", line.marked)
    parts = filter(None, map(str.strip, _BETWEEN_NAMES.split(_RAISED_TEXT.sub(",", text))))
    people = takewhile(lambda part: not _NO_PERSON.search(part), parts)
    names = [] if line.marked[0] == RAISED else list(filter(_NAME.fullmatch, people))
    return [name.title() if name.isupper() else name for name in names]


def abstract_lines(front: Sequence[Line]) -> list[Line]:
    """What follows the word "Abstract" or, without it, the first paragraph before any section."""
    start = next((at for at, line in enumerate(front) if _ABSTRACT.match(line.text)), None)
    if start is None:
        opening = list(takewhile(lambda line: not _AFTER_ABSTRACT.match(line.text), front))
        found = (each for each in blocks(opening) if each[0].page == front[0].page)
        return next((each for each in found if _is_a_summary(each)), [])
    is_alone = bool(_ABSTRACT.fullmatch(front[start].text))
    lines = front[start + is_alone :]
    size = usual_size(lines[:3])
    kept: list[Line] = []
    for block in blocks(list(takewhile(lambda line: not _AFTER_ABSTRACT.match(line.text), lines))):
        is_heading = len(block) == 1 and block[0].is_bold and not block[0].text.endswith(".")
        words = sum(len(line.text.split()) for line in (*kept, *block))
        is_over = is_heading or not block[0].has_size(size) or words >= _WORDS_IN_AN_ABSTRACT.stop
        if is_over and kept and words - len(block[0].text.split()) > 10:
            break
        kept += block
    return kept


def abstract_of(lines: Sequence[Line], join: Joiner) -> str | None:
    text = join(line.text for line in lines)
    heading = _ABSTRACT.match(text)
    return text[heading.end() if heading else 0 :] or None


def _is_a_summary(block: Sequence[Line]) -> bool:
    words = [word for line in block for word in line.text.split()]
    return len(words) in _WORDS_IN_AN_ABSTRACT and sum(map(str.islower, words)) > 0.6 * len(words)
