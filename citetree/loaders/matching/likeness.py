"""Whether two titles, surnames or venues are the same one, written in two ways."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from citetree.schema.paper import Paper, title_words

_ALIKE_SHARE, _ALIKE_FROM_LETTERS = 0.8, 20
SUBTITLE = re.compile(r":| [-–] |—")
_PART = re.compile(r"\d+|[ivx]+")
_PARTICLES = re.compile(r"(?:v[ao]n|de[nlr]?|d[aiou]s?|te[nr]?|l[aeo]|[ae]l){0,2}")
_UNSTROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "a", "œ": "o"})
_IN_ANY_VENUE = re.compile(
    r"\d.*|.|of|the|and|in|on|for|de|journal|proc(?:eedings)?|int(?:ernational)?|conf(?:erence)?"
)
_PREPRINTS = {"arxiv", "corr", "biorxiv", "medrxiv", "ssrn", "preprint"}


def titles_differ(ours: Iterable[Paper], theirs: Iterable[Paper]) -> bool:
    """Whether both sides have titles, and none is like one of the other's."""
    left, right = ({paper.title for paper in side if paper.title} for side in (ours, theirs))
    return bool(left and right) and not any(_alike(a, b) for a in left for b in right)


def _alike(one: str, other: str) -> bool:
    """The same but for a subtitle, or for the ways in which formulas and words are misspelt."""
    a, b = ("".join(title_words(title)) for title in (one, other))
    main = ["".join(title_words(SUBTITLE.split(title)[0])) for title in (one, other)]
    if a in (b, main[1]) or b == main[0]:
        return True
    if min(len(a), len(b)) < _ALIKE_FROM_LETTERS or are_two_parts(one, other):
        return False
    triples = [{text[at : at + 3] for at in range(len(text) - 2)} for text in (a, b)]
    return len(triples[0] & triples[1]) >= _ALIKE_SHARE * min(map(len, triples))


def are_two_parts(one: str, other: str) -> bool:
    """As "Tides, part I" and "Tides, part II"."""
    last = {word for title in (one, other) for word in title_words(title)[-1:]}
    return len(last) == 2 and all(map(_PART.fullmatch, last))


def are_unrelated(one: str, other: str) -> bool:
    return SequenceMatcher(None, one.lower()[:200], other.lower()[:200]).ratio() < 0.5


def plain(name: str) -> str:
    """Müller, Mueller and MULLER are one name."""
    return re.sub("(?<=[aou])e", "", "".join(title_words(name)).translate(_UNSTROKED))


def same_surname(one: str, other: str) -> bool:
    """For `plain` names. Sources differ on where a surname begins: "van Ek" or "Ek"."""
    shorter, longer = sorted((one, other), key=len)
    before = longer.removesuffix(shorter)
    return longer.endswith(shorter) and (len(shorter) > 4 or bool(_PARTICLES.fullmatch(before)))


def venues_differ(one: str | None, other: str | None) -> bool:
    """Whether neither could abbreviate any of the other. A preprint may be published anywhere."""
    words = [title_words(venue or "")[:30] for venue in (one, other)]
    ours, theirs = ([word for word in each if not _IN_ANY_VENUE.fullmatch(word)] for each in words)
    if not (ours and theirs) or not _PREPRINTS.isdisjoint(ours + theirs):
        return False
    if any(a[0] == b[0] and _within(*sorted((a, b), key=len)) for a in ours for b in theirs):
        return False
    initials = ["".join(word[0] for word in each) for each in words]
    acronyms = [(word, initials[1]) for word in ours] + [(word, initials[0]) for word in theirs]
    return not any(_within(*pair) for pair in acronyms)


def _within(short: str, long: str) -> bool:
    letters = iter(long)
    return all(letter in letters for letter in short)
