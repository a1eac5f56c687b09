"""Whether two records that share no identifier describe one work.

A clue is a text that two records must share to be compared at all. The graph keeps an index of
clues, so a change to what counts as one needs a migration that builds the index again.
"""

import re
from collections.abc import Iterable
from functools import cached_property

from citetree.schema.names import surname
from citetree.schema.paper import Paper, title_words

# Strongest first. Each is also a value of `matched_by`.
TITLE, PAGE, TEXT = KINDS = ("title", "page", "text")

# A shorter title counts only together with the first author.
_LONG_TITLE_WORDS, _LONG_TITLE_LETTERS = 4, 20
# Where a volume is missing, a lower page is too common to tell works apart.
_HIGH_PAGE_DIGITS = 3
_ALIKE_SHARE, _ALIKE_FROM_LETTERS = 0.8, 20
_SUBTITLE = re.compile(r":| [-–] |—")
_PART = re.compile(r"\d+|[ivx]+")
# Less any letters before it, which reference lists often drop.
_FIRST_PAGE = re.compile(r"\d[a-z\d]*")
_PARTICLES = re.compile(r"(?:v[ao]n|de[nlr]?|d[aiou]s?|te[nr]?|l[aeo]|[ae]l){0,2}")
_UNSTROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "a", "œ": "o"})


class Facts:
    """What is compared of one record, in one spelling."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        words = title_words(paper.title or "")
        self.title = "".join(words)
        self.has_long_title = len(self.title) >= _LONG_TITLE_LETTERS and (
            len(words) >= _LONG_TITLE_WORDS or not self.title.isascii()
        )
        self.author = _plain(surname(paper.authors[0])) if paper.authors else ""
        page = _FIRST_PAGE.search((paper.pages or "").lower())
        self.page = page[0].lstrip("0") if page else ""
        volume = re.search(r"\d+", paper.volume or "")
        self.volume = volume[0].lstrip("0") if volume else _plain(paper.volume or "")
        self.clues = {}
        # By its end, since sources differ on where a surname begins: "van Ek" or "Ek".
        author = self.author_ending = self.author[-2:]
        if self.has_long_title or (author and len(words) > 1):
            self.clues[TITLE] = f"t {self.title} {'' if self.has_long_title else author}"
        if author and paper.year and self.page:
            self.clues[PAGE] = f"p {author} {paper.year} {self.page}"
        if paper.reference and paper.venue and author and not self.clues:
            self.clues[TEXT] = f"r {''.join(title_words(paper.reference))}"

    @cached_property
    def initials(self) -> set[str]:
        name = self.paper.authors[0]
        given = name.replace(surname(name), "", 1)
        return {title_words(letter)[0] for letter in given if letter.isupper() and letter.isalpha()}

    @cached_property
    def all_authors(self) -> str:
        return _plain(" ".join(self.paper.authors))


def agree(one: Facts, other: Facts, kind: str) -> bool:
    """For two records that share the clue of this kind."""
    if kind == TITLE:
        return _agree_by_title(one, other)
    return kind == TEXT or _agree_by_page(one, other)


def _agree_by_title(one: Facts, other: Facts) -> bool:
    if not one.has_long_title and not _same_surname(one, other):
        return False
    have_authors = bool(one.author and other.author)
    if have_authors and not (one.author in other.all_authors or other.author in one.all_authors):
        return False
    same_volume = bool(one.volume) and one.volume == other.volume
    if _differ(one.volume, other.volume):
        return False
    # Within a volume, one source may give the article number and the other the pages.
    if _differ(one.page, other.page) and not (same_volume and one.has_long_title):
        return False
    years = one.paper.year, other.paper.year
    if years[0] is None or years[1] is None:
        return have_authors and one.has_long_title
    # A paper that appears online in one year and in print the next is cited under both.
    return years[0] == years[1] or (abs(years[0] - years[1]) == 1 and same_volume and have_authors)


def _agree_by_page(one: Facts, other: Facts) -> bool:
    is_sure = bool(one.volume and other.volume) or len(one.page) >= _HIGH_PAGE_DIGITS
    return is_sure and could_be_one(one, other)


def could_be_one(one: Facts, other: Facts) -> bool:
    """For two records of one year that have authors: whether nothing tells them apart."""
    return not (
        not _same_surname(one, other)
        or _differ(one.volume, other.volume)
        or _differ(one.page, other.page)
        or titles_differ([one.paper], [other.paper])
        or (one.initials and other.initials and one.initials.isdisjoint(other.initials))
    )


def titles_differ(ours: Iterable[Paper], theirs: Iterable[Paper]) -> bool:
    """Whether both sides have titles, and none is like one of the other's."""
    left, right = ({paper.title for paper in side if paper.title} for side in (ours, theirs))
    return bool(left and right) and not any(_alike(a, b) for a in left for b in right)


def _alike(one: str, other: str) -> bool:
    """The same but for a subtitle, or for the ways in which formulas and words are misspelt."""
    words = title_words(one), title_words(other)
    a, b = ("".join(each) for each in words)
    main = ["".join(title_words(_SUBTITLE.split(title)[0])) for title in (one, other)]
    if a in (b, main[1]) or b == main[0]:
        return True
    if min(len(a), len(b)) < _ALIKE_FROM_LETTERS:
        return False
    last = words[0][-1], words[1][-1]
    if last[0] != last[1] and all(map(_PART.fullmatch, last)):
        return False
    triples = [{text[at : at + 3] for at in range(len(text) - 2)} for text in (a, b)]
    return len(triples[0] & triples[1]) >= _ALIKE_SHARE * min(map(len, triples))


def _same_surname(one: Facts, other: Facts) -> bool:
    shorter, longer = sorted((one.author, other.author), key=len)
    return longer.endswith(shorter) and bool(
        _PARTICLES.fullmatch(longer.removesuffix(shorter)) or len(shorter) > 3
    )


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one != other


def _plain(name: str) -> str:
    """Müller, Mueller and MULLER are one name."""
    return re.sub("(?<=[aou])e", "", "".join(title_words(name)).translate(_UNSTROKED))
