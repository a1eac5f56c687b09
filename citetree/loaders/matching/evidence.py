"""Whether two records that share no identifier describe one work.

A clue is a text that two records must share to be compared at all. The graph keeps an index of
clues, so a change to what counts as one needs a migration that builds the index again.
"""

import re
from functools import cached_property

from citetree.loaders.matching.likeness import (
    are_two_parts,
    are_unrelated,
    plain,
    same_surname,
    titles_differ,
    venues_differ,
)
from citetree.schema.names import surname
from citetree.schema.paper import Paper, SourceRecord, title_words

# Strongest first. Each is also a value of `matched_by`.
TITLE, PAGE, TEXT = KINDS = ("title", "page", "text")

# A shorter title counts only together with the first author.
_LONG_TITLE_WORDS, _LONG_TITLE_LETTERS = 4, 20
# Where a volume is missing, a lower page is too common to tell works apart.
_HIGH_PAGE_DIGITS = 3
# From this length, a "page" is the number of an article.
_ARTICLE_NUMBER_CHARACTERS = 5
# Less any letters before it, which reference lists often drop.
_FIRST_PAGE = re.compile(r"\d[a-z\d]*")


class Facts:
    """What is compared of one record, in one spelling."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        words = title_words(paper.title or "")
        self.title = "".join(words)
        self.has_long_title = len(self.title) >= _LONG_TITLE_LETTERS and (
            len(words) >= _LONG_TITLE_WORDS or not self.title.isascii()
        )
        self.author = plain(surname(paper.authors[0])) if paper.authors else ""
        page = _FIRST_PAGE.search((paper.pages or "").lower())
        self.page = page[0].lstrip("0") if page else ""
        self.volume = _number(paper.volume)
        self.gist = (self.title, self.author, paper.year, self.volume, self.page, paper.stub)
        self.clues = {}
        # By its end, since sources differ on where a surname begins.
        author = self.author_ending = self.author[-2:]
        if self.has_long_title or (author and len(words) > 1):
            self.clues[TITLE] = f"t {self.title} {'' if self.has_long_title else author}"
        if author and paper.year and self.page:
            self.clues[PAGE] = f"p {author} {paper.year} {self.page}"
        if paper.reference and paper.venue and (author or paper.year) and not self.clues:
            self.clues[TEXT] = f"r {''.join(title_words(paper.reference))}"

    @cached_property
    def initials(self) -> set[str]:
        name = self.paper.authors[0]
        given = name.replace(surname(name), "", 1)
        return {title_words(letter)[0] for letter in given if letter.isupper() and letter.isalpha()}

    @cached_property
    def names(self) -> set[str]:
        """Every surname, and the first author's other names, which some list takes for one."""
        authors = self.paper.authors
        words = (word for word in title_words(authors[0]) if len(word) > 1)
        return {plain(name) for name in (*map(surname, authors), *words)} - {""}


def agree(one: Facts, other: Facts, kind: str) -> bool:
    """For two records that share the clue of this kind."""
    if kind == TITLE:
        return _agree_by_title(one, other)
    return kind == TEXT or _agree_by_page(one, other)


def _agree_by_title(one: Facts, other: Facts) -> bool:
    have_authors = bool(one.author and other.author)
    if _authors_differ(one, other) or _places_differ(one, other):
        return False
    if not (one.has_long_title or same_surname(one.author, other.author)):
        return False
    is_distinctive = one.has_long_title and have_authors
    if not is_distinctive and venues_differ(one.paper.venue, other.paper.venue):
        return False
    # C, C++ and C#.
    if len({re.sub("[^+#]", "", each.paper.title or "") for each in (one, other)}) > 1:
        return False
    years = one.paper.year, other.paper.year
    if years[0] is None or years[1] is None:
        return is_distinctive
    # A paper that appears online in one year and in print the next is cited under both.
    same_volume = bool(one.volume) and one.volume == other.volume
    return years[0] == years[1] or (abs(years[0] - years[1]) == 1 and same_volume and have_authors)


def _authors_differ(one: Facts, other: Facts) -> bool:
    if not (one.author and other.author):
        return False
    if same_surname(one.author, other.author):
        return _initials_differ(one, other)
    pairs = ((one, other), (other, one))
    return not any(same_surname(a.author, name) for a, b in pairs for name in b.names)


def _places_differ(one: Facts, other: Facts) -> bool:
    """Within a volume, a reference may mistype the page, or an entry give the article's number."""
    issues = (_number(each.paper.issue) for each in (one, other))
    if _differ(one.volume, other.volume) or _differ(*issues):
        return True
    is_loose = any(
        each.paper.stub or len(each.page) >= _ARTICLE_NUMBER_CHARACTERS for each in (one, other)
    )
    is_excused = is_loose and one.has_long_title and one.volume and other.volume
    return _differ(one.page, other.page) and not is_excused


def _agree_by_page(one: Facts, other: Facts) -> bool:
    is_sure = bool(one.volume and other.volume) or len(one.page) >= _HIGH_PAGE_DIGITS
    have_titles = one.title and other.title
    elsewhere = not have_titles and venues_differ(one.paper.venue, other.paper.venue)
    return is_sure and not elsewhere and could_be_one(one, other)


def could_be_one(one: Facts, other: Facts) -> bool:
    """For two records of one year that have authors: whether nothing tells them apart."""
    return same_surname(one.author, other.author) and not (
        _differ(one.volume, other.volume)
        or _differ(one.page, other.page)
        or _initials_differ(one, other)
        or titles_differ([one.paper], [other.paper])
    )


def are_two_despite_an_id(one: SourceRecord, other: SourceRecord) -> bool:
    """A title may be translated or mistyped, so another title is not proof enough."""
    if not titles_differ([one.paper], [other.paper]):
        return False
    a, b = Facts(one.paper), Facts(other.paper)
    titles = one.paper.title or "", other.paper.title or ""
    listed_as_two = one.source == other.source and not (a.author and b.author)
    return (
        _authors_differ(a, b)
        or _differ(a.page, b.page)
        or are_two_parts(*titles)
        or (listed_as_two and are_unrelated(*titles))
    )


def _initials_differ(one: Facts, other: Facts) -> bool:
    return bool(one.initials and other.initials) and one.initials.isdisjoint(other.initials)


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one != other


def _number(text: str | None) -> str:
    """The first in "IT-12" or "3-4"; else the text."""
    digits = re.search(r"\d+", text or "")
    return digits[0].lstrip("0") if digits else plain(text or "")
