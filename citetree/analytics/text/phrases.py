"""Candidate labels: the noun phrases of titles and abstracts, as people write them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress

from citetree.analytics.text.lexicon import Role
from citetree.analytics.text.tokens import Document, Token
from citetree.analytics.text.wordlists import (
    FUNCTION_WORDS,
    GENERIC,
    NEVER_FIRST,
    NEVER_LAST,
    RHETORIC,
)

MAX_WORDS = 4
MAX_CHARACTERS = 48

# With this many phrases that recur or are in titles, the rest are never chosen.
PLENTY = 200

# The words, whether they are in a title, and whether no word of a longer phrase comes before them,
# and none after.
Use = tuple[tuple[Token, ...], bool, bool, bool]
# Each use under its lemmas.
Uses = list[tuple[tuple[str, ...], Use]]


class Phrase:
    """All uses of one sequence of lemmas. Papers are given by their positions."""

    def __init__(self, lemmas: tuple[str, ...], uses: list[tuple[int, Use]]) -> None:
        self.lemmas = lemmas
        self.used_in, described = zip(*uses, strict=True)
        self.written, in_title, starts, ends = zip(*described, strict=True)
        self.papers = set(self.used_in)
        self.titles = set(compress(self.used_in, in_title))
        # Not a piece of a longer phrase, like "support vector".
        self.stands_alone = sum(ends) >= 0.3 * len(uses) and sum(starts) >= 0.2 * len(uses)

    @property
    def spellings(self) -> Counter[tuple[str, ...]]:
        return Counter(tuple(token.text for token in tokens) for tokens in self.written)


def phrases(documents: Sequence[Document]) -> list[Phrase]:
    """The phrases that could name a topic, sorted by their lemmas."""
    found = _gathered(documents, _noun_phrases)
    return [phrase for phrase in found if phrase.stands_alone and _says_something(phrase.lemmas)]


def word_groups(documents: Sequence[Document]) -> list[Phrase]:
    """The paper's candidates: any two or three words in a row, none of them a function word."""
    return _gathered(documents, _pairs_and_triples)


def _gathered(documents: Sequence[Document], uses: Callable[[Document], Uses]) -> list[Phrase]:
    found: defaultdict[tuple[str, ...], list[tuple[int, Use]]] = defaultdict(list)
    for paper, document in enumerate(documents):
        for lemmas, use in document.once(uses):
            found[lemmas].append((paper, use))
    likely = [lemmas for lemmas, its in found.items() if len(its) > 1 or its[0][1][1]]
    kept = likely if len(likely) >= PLENTY else found
    return [Phrase(lemmas, found[lemmas]) for lemmas in sorted(kept)]


def is_acronym(word: str) -> bool:
    """Such as "LSTM" or "SQuAD". A long word in capitals is more likely just shouted."""
    shouted = word.isupper() and word.isalpha() and len(word) > 6
    return sum(map(str.isupper, word)) > 1 and not word.istitle() and not shouted


def _pairs_and_triples(document: Document) -> Uses:
    groups = (
        (tokens[start : start + length], in_title)
        for tokens, in_title in document.runs
        for length in (2, 3)
        for start in range(len(tokens) - length + 1)
    )
    return [
        (sum((token.lemmas for token in tokens), ()), (tokens, in_title, True, True))
        for tokens, in_title in groups
        if FUNCTION_WORDS.isdisjoint(token.text.lower() for token in tokens)
    ]


def _noun_phrases(document: Document) -> Uses:
    none, modifier, noun = Role.NONE, Role.MODIFIER, Role.NOUN
    found = []
    for tokens, in_title in document.runs:
        roles = [*map(_role, tokens), none]
        for last, token in enumerate(tokens):
            if roles[last] is not noun or token.lemmas[-1] in NEVER_LAST:
                continue
            # These run on over an adjective: "visualizing large graphs", "end-to-end models".
            runs_on = len(token.lemmas) > 1 or token.text.lower().endswith("ing")
            ends = roles[last + 1] < (modifier if runs_on else noun)
            start = last
            lemmas: tuple[str, ...] = ()
            while roles[start] is not none and last - start < MAX_WORDS:
                lemmas = tokens[start].lemmas + lemmas
                starts = roles[start - 1] is none or tokens[start - 1].text in NEVER_FIRST
                found.append((lemmas, (tokens[start : last + 1], in_title, starts, ends)))
                start -= 1
    return found


@lru_cache(maxsize=1 << 16)
def _role(token: Token) -> Role:
    forms = {token.text.lower(), "-".join(token.lemmas)}
    is_word = len(token.text) > 1 and any(map(str.isalpha, token.text))
    if not is_word or forms & FUNCTION_WORDS or forms & RHETORIC:
        return Role.NONE
    if is_acronym(token.text.rpartition("-")[2]):
        return Role.NOUN
    return max(token.role, Role.MODIFIER) if len(token.lemmas) > 1 else token.role


def _says_something(lemmas: tuple[str, ...]) -> bool:
    is_empty = lemmas[0] in NEVER_FIRST or GENERIC.issuperset(lemmas)
    return not is_empty and len(" ".join(lemmas)) <= MAX_CHARACTERS
