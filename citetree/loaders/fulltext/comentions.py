"""Which references a text cites in one breath (strong), and in one paragraph (weak)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from citetree.loaders.draft import Draft, Reference

# A longer range is more likely an interval of numbers than a citation.
MAX_RANGE = 60
DASH = "[-‐‑‒–—−]"

_ONLY_MARKS = re.compile(rf"(?:[\s,;()\[\]]|{DASH}){{0,8}}")
_RANGE = re.compile(rf"[\s)\]]{{0,3}}{DASH}{{1,2}}[\s(\[]{{0,3}}")
_BRACKET = re.compile(r"[()\[\]]")
_LONGEST_BRACKET = 1500


@dataclass(frozen=True)
class Mention:
    """A citation marker: where it is in its paragraph, and the places in the list that it means."""

    start: int
    end: int
    cited: tuple[int, ...]


@dataclass(frozen=True)
class Paragraph:
    text: str
    mentions: Sequence[Mention] = ()


def with_text(
    draft: Draft, references: Sequence[Reference], paragraphs: Sequence[Paragraph]
) -> Draft:
    """The draft with its references, body and co-mentions."""
    runs = [_runs(paragraph) for paragraph in paragraphs]
    texts = (" ".join(paragraph.text.split()) for paragraph in paragraphs)
    return replace(
        draft,
        references=list(references) or None,
        body="\n\n".join(filter(None, texts)) or None,
        strong=_groups((run for each in runs for run in each), references),
        weak=_groups(([place for run in each for place in run] for each in runs), references),
    )


def between(first: int, last: int) -> range:
    """The inside of a range of citations; empty if it is none."""
    return range(first + 1, last if last - first <= MAX_RANGE else 0)


def enclosures(text: str) -> list[int]:
    """For each character, where its outermost bracket opens, or -1."""
    opened: list[int] = []
    found = [-1] * len(text)
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened and bracket.end() - (start := opened.pop()) <= _LONGEST_BRACKET:
            found[start : bracket.end()] = [start] * (bracket.end() - start)
    return found


def _runs(paragraph: Paragraph) -> list[list[int]]:
    if not paragraph.mentions:
        return []
    text = paragraph.text
    bracket = enclosures(text + " ")
    runs = [list(paragraph.mentions[0].cited)]
    for before, mention in pairwise(paragraph.mentions):
        gap = text[before.end : mention.start]
        if before.cited and mention.cited and _is_range(text, before, mention):
            runs[-1] += between(before.cited[-1], mention.cited[0])
        shares_a_bracket = bracket[max(before.end - 1, 0)] == bracket[mention.start] >= 0
        if not (shares_a_bracket or _ONLY_MARKS.fullmatch(gap)):
            runs.append([])
        runs[-1] += mention.cited
    return runs


def _is_range(text: str, first: Mention, last: Mention) -> bool:
    """The dash may be inside either marker. Names and years make no range."""
    found = re.fullmatch(r"[\W\d]*\d(\D+)\d+\W*", text[first.start : last.end][:200])
    return bool(found and _RANGE.fullmatch(found[1]))


def _groups(places: Iterable[list[int]], references: Sequence[Reference]) -> list[list[Reference]]:
    distinct = (dict.fromkeys(group) for group in places)
    return [[references[place] for place in group] for group in distinct if len(group) > 1]
