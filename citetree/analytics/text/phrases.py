"""Candidate labels: the noun phrases of titles and abstracts, as people write them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from citetree.analytics.text.lexicon import Role
from citetree.analytics.text.tokens import Document, Run, Token
from citetree.analytics.text.wordlists import FUNCTION_WORDS, GENERIC, RHETORIC

MAX_WORDS = 4
MAX_CHARACTERS = 48


@dataclass
class Phrase:
    """All uses of one sequence of lemmas. Papers are given by their positions."""

    lemmas: tuple[str, ...]
    papers: set[int] = field(default_factory=set)
    titles: set[int] = field(default_factory=set)
    spellings: Counter[tuple[str, ...]] = field(default_factory=Counter)
    # Uses in which no word of a longer phrase comes before it, and none after it.
    starts: int = 0
    ends: int = 0

    @property
    def uses(self) -> int:
        return self.spellings.total()


def phrases(documents: Sequence[Document]) -> list[Phrase]:
    """Every phrase that could name a topic, sorted by its lemmas."""
    found: dict[tuple[str, ...], Phrase] = {}
    for paper, document in enumerate(documents):
        for run in document.runs:
            for start, end, starts, ends in _spans(run):
                tokens = run.tokens[start:end]
                lemmas = tuple(lemma for token in tokens for lemma in token.lemmas)
                phrase = found.get(lemmas) or found.setdefault(lemmas, Phrase(lemmas))
                phrase.papers.add(paper)
                if run.in_title:
                    phrase.titles.add(paper)
                phrase.spellings[tuple(token.text for token in tokens)] += 1
                phrase.starts += starts
                phrase.ends += ends
    return [found[lemmas] for lemmas in sorted(found) if _names_a_topic(found[lemmas])]


def is_acronym(word: str) -> bool:
    """Such as "LSTM" or "SQuAD". A long word in capitals is more likely just shouted."""
    shouted = word.isupper() and word.isalpha() and len(word) > 6
    return sum(map(str.isupper, word)) > 1 and not word.istitle() and not shouted


def _spans(run: Run) -> Iterator[tuple[int, int, bool, bool]]:
    """(start, end, nothing before, nothing after) of the word sequences that may be phrases."""
    roles = [*map(_role, run.tokens), Role.NONE]
    for last in range(len(run.tokens)):
        if roles[last] is not Role.NOUN:
            continue
        # These run on over an adjective: "visualizing large graphs", "end-to-end neural models".
        token = run.tokens[last]
        runs_on = len(token.lemmas) > 1 or token.text.lower().endswith("ing")
        ends = roles[last + 1] < (Role.MODIFIER if runs_on else Role.NOUN)
        for start in range(last, max(-1, last - MAX_WORDS), -1):
            if roles[start] is Role.NONE:
                break
            yield start, last + 1, roles[start - 1] is Role.NONE, ends


@lru_cache(maxsize=1 << 16)
def _role(token: Token) -> Role:
    forms = {token.text.lower(), "-".join(token.lemmas)}
    is_word = len(token.text) > 1 and any(map(str.isalpha, token.text))
    if not is_word or forms & FUNCTION_WORDS or forms & RHETORIC:
        return Role.NONE
    if is_acronym(token.text.rpartition("-")[2]):
        return Role.NOUN
    return max(token.role, Role.MODIFIER) if len(token.lemmas) > 1 else token.role


def _names_a_topic(phrase: Phrase) -> bool:
    """Not an empty phrase, and not a piece of a longer one, like "support vector"."""
    if GENERIC.issuperset(phrase.lemmas) or len(" ".join(phrase.lemmas)) > MAX_CHARACTERS:
        return False
    uses = phrase.uses
    return phrase.ends >= 0.3 * uses and phrase.starts >= 0.2 * uses
