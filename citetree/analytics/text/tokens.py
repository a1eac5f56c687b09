"""A paper's text as runs of words, with their lemmas."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from citetree.analytics.text.lexicon import Lexicon, Role, english
from citetree.schema.paper import Paper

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


class Token(NamedTuple):
    """A word as written. A hyphenated one has several lemmas, and its last part's role."""

    text: str
    lemmas: tuple[str, ...]
    role: Role


class Run(NamedTuple):
    """Words with no punctuation between them."""

    tokens: tuple[Token, ...]
    in_title: bool


@dataclass(frozen=True)
class Document:
    runs: tuple[Run, ...]

    @cached_property
    def lemma_runs(self) -> list[list[str]]:
        return [[lemma for token in run.tokens for lemma in token.lemmas] for run in self.runs]


def documents(papers: Sequence[Paper], lexicon: Lexicon = english) -> list[Document]:
    split = [
        [(words, True) for words in _runs(paper.title)]
        + [(words, False) for words in _runs(paper.abstract)]
        for paper in papers
    ]
    tokens = _tokens({word for runs in split for words, _ in runs for word in words}, lexicon)
    return [
        Document(tuple(Run(tuple(tokens[w] for w in words), title) for words, title in runs))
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


def _tokens(words: set[str], lexicon: Lexicon) -> Mapping[str, Token]:
    parts = {word: _JOINER.split(word.lower()) for word in words}
    distinct = sorted({part for split in parts.values() for part in split})
    entry = dict(zip(distinct, lexicon(distinct), strict=True))
    return {
        word: Token(word, tuple(entry[part].lemma for part in split), entry[split[-1]].role)
        for word, split in parts.items()
    }
