"""A paper's text as runs of words, with their lemmas."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from citetree.schema.paper import Paper

# Lower-case words to their lemmas, in the same order.
Lemmatiser = Callable[[Sequence[str]], Sequence[str]]

# Names cached lemmas: change it whenever `english_lemmas` would answer differently.
LEMMA_RULES = "simplemma 2, rules 1"
# An abstract longer than this is a whole paper in the wrong field; its start is enough.
MAX_CHARACTERS = 10_000

_NOT_PROSE = re.compile(r"\$[^$]{0,200}\$|\\[a-zA-Z]+|https?://\S+|</?[a-z:]{1,20}>|&\w{2,8};")
_TEX_ACCENT = re.compile(r"""\\["'`^~]|[{}]""")
# Chinese and Japanese put no spaces between words; pairs of characters stand in for them.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0980-\u0dff])"
_WORD = rf"{_LETTER}+(?:[-/'’=]{_LETTER}+)*"
_RUN = re.compile(rf"[{_UNSPACED}]+|{_WORD}(?: {_WORD})*")
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_JOINER = re.compile("[-/]")


@dataclass(frozen=True)
class Run:
    """Words with no punctuation between them. A hyphenated word is one word of several lemmas."""

    words: tuple[str, ...]
    lemmas: tuple[tuple[str, ...], ...]
    in_title: bool


@dataclass(frozen=True)
class Document:
    runs: tuple[Run, ...]

    @cached_property
    def lemma_runs(self) -> list[list[str]]:
        return [[lemma for word in run.lemmas for lemma in word] for run in self.runs]


def english_lemmas(words: Sequence[str]) -> list[str]:
    from simplemma import is_known, lemmatize

    def lemma(word: str) -> str:
        # The dictionary lacks a field's own words, such as "branes" and "treemaps".
        if not is_known(word, "en"):
            return re.sub(r"(?<=[a-z]{2}[^siu\W\d])s$|['’]s$", "", word)
        # Twice, so that "embeddings" and "embedding" meet at "embed".
        return lemmatize(lemmatize(word, "en"), "en").lower()

    return [lemma(word) for word in words]


def documents(papers: Sequence[Paper], lemmatise: Lemmatiser = english_lemmas) -> list[Document]:
    split = [
        [(words, True) for words in _runs(paper.title)]
        + [(words, False) for words in _runs(paper.abstract)]
        for paper in papers
    ]
    lemmas = _lemmas({word for runs in split for words, _ in runs for word in words}, lemmatise)
    return [
        Document(tuple(Run(words, tuple(lemmas[w] for w in words), title) for words, title in runs))
        for runs in split
    ]


def _runs(text: str | None) -> list[tuple[str, ...]]:
    prose = _NOT_PROSE.sub(",", _TEX_ACCENT.sub("", (text or "")[:MAX_CHARACTERS]))
    runs: list[tuple[str, ...]] = []
    for run in _RUN.findall(prose):
        if _UNSPACED_RUN.match(run):
            runs += [(run[at : at + 2],) for at in range(max(1, len(run) - 1))]
        else:
            runs.append(tuple(run.split(" ")))
    return runs


def _lemmas(words: set[str], lemmatise: Lemmatiser) -> Mapping[str, tuple[str, ...]]:
    parts = {word: _JOINER.split(word.lower()) for word in words}
    distinct = sorted({part for split in parts.values() for part in split})
    lemma_of = dict(zip(distinct, lemmatise(distinct), strict=True))
    return {word: tuple(lemma_of[part] for part in split) for word, split in parts.items()}
