"""Candidate labels: the noun phrases of titles and abstracts, as people write them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from citetree.analytics.text.tokens import Document, Run
from citetree.analytics.text.wordlists import FUNCTION_WORDS, GENERIC, RHETORIC, can_be_a_noun

MAX_WORDS = 4
MAX_CHARACTERS = 48


@dataclass
class Phrase:
    """All uses of one sequence of lemmas. Papers are given by their positions."""

    lemmas: tuple[str, ...]
    papers: set[int] = field(default_factory=set)
    titles: set[int] = field(default_factory=set)
    spellings: Counter[tuple[str, ...]] = field(default_factory=Counter)
    # Uses in which no further content word comes before it, and none after it.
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
                lemmas = sum(run.lemmas[start:end], ())
                phrase = found.get(lemmas) or found.setdefault(lemmas, Phrase(lemmas))
                phrase.papers.add(paper)
                if run.in_title:
                    phrase.titles.add(paper)
                phrase.spellings[run.words[start:end]] += 1
                phrase.starts += starts
                phrase.ends += ends
    return [found[lemmas] for lemmas in sorted(found) if _names_a_topic(found[lemmas])]


class Speller:
    """Writes a phrase with the capitals that its words have in running text."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._in_prose: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for document in documents:
            for run in document.runs:
                # Titles and first words are capitalised whatever they are.
                for word in () if run.in_title else run.words[1:]:
                    self._in_prose[word.lower()][word] += 1

    def __call__(self, phrase: Phrase) -> str:
        forms: Counter[str] = Counter()
        for words, uses in phrase.spellings.items():
            shouted = len(words) > 1 and all(word.isupper() for word in words)
            forms[" ".join(self._word(w.lower() if shouted else w) for w in words)] += uses
        # A topic is named in the plural if people ever do so: "support vector machines".
        return max(sorted(forms), key=lambda form: forms[form] * (3 if form[-1] == "s" else 1))

    def _word(self, word: str) -> str:
        lower = word.lower()
        if seen := self._in_prose.get(lower) or self._in_prose.get(lower.removesuffix("s")):
            best = max(sorted(seen), key=lambda form: seen[form] * (3 if form.islower() else 1))
            return best + lower[len(best) :]
        parts = word.split("-")
        return "-".join(p.lower() if p.istitle() and len(p) > 1 else p for p in parts)


def is_acronym(word: str) -> bool:
    return sum(map(str.isupper, word)) > 1 and not word.istitle()


def _spans(run: Run) -> Iterator[tuple[int, int, bool, bool]]:
    """(start, end, nothing before, nothing after) of the word sequences that may be phrases."""
    content = [*map(_is_content, run.words, run.lemmas), False]
    for last, word in enumerate(run.words):
        if not content[last] or not _can_end(word):
            continue
        for start in range(last, max(-1, last - MAX_WORDS), -1):
            if not content[start]:
                break
            yield start, last + 1, not content[start - 1], not content[last + 1]


@lru_cache(maxsize=1 << 16)
def _is_content(word: str, lemmas: tuple[str, ...]) -> bool:
    lower = word.lower()
    if len(lemmas) > 1:
        return lower not in RHETORIC and any(map(str.isalpha, word))
    is_filler = lower in FUNCTION_WORDS or lemmas[0] in FUNCTION_WORDS or lemmas[0] in RHETORIC
    return not is_filler and len(word) > 1 and any(map(str.isalpha, word))


@lru_cache(maxsize=1 << 16)
def _can_end(word: str) -> bool:
    last = word.rpartition("-")[2]
    return is_acronym(last) or can_be_a_noun(last.lower())


def _names_a_topic(phrase: Phrase) -> bool:
    """Not an empty phrase, and not a piece of a longer one, like "support vector"."""
    if GENERIC.issuperset(phrase.lemmas) or len(" ".join(phrase.lemmas)) > MAX_CHARACTERS:
        return False
    uses = phrase.uses
    return phrase.ends >= 0.3 * uses and phrase.starts >= 0.2 * uses
