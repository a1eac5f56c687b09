"""Finding nouns and noun phrases by a dictionary and each word's neighbours, with no model."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from citetree.analytics.text.lexicon import ADJECTIVE_ENDINGS, Role, lemmas_of, singular
from citetree.analytics.text.prose import Token
from citetree.analytics.text.wordlists import (
    BEFORE_VERBS,
    COPULAS,
    DETERMINERS,
    EMPTY_MODIFIERS,
    NUMBER_WORDS,
    RHETORIC,
)

MAX_WORDS = 3
MIN_LETTERS = 3

_CONTRACTED = re.compile(r"['’](?:s|t|d|m|re|ll|ve)\Z")


class Entry(NamedTuple):
    """What a spelling can be. `lemma` is its singular, if it can be a noun."""

    lemma: str
    noun: bool = False
    verb: bool = False
    adjective: bool = False
    adverb: bool = False


class Tagged(NamedTuple):
    """A word in its sentence, or several that the user calls one term."""

    word: str
    lemma: str
    role: Role
    # Whether it is beyond doubt a noun here.
    sure: bool
    # The content words that it covers.
    first: int
    end: int


class NounPhrase(NamedTuple):
    """`sure`: a word that must be a noun, or a phrase that is no piece of a longer one."""

    lemma: str
    written: str
    first: int
    end: int
    sure: bool


@lru_cache(maxsize=1 << 16)
def entry(word: str) -> Entry:
    if _CONTRACTED.search(word):
        return Entry(word)
    if sum(map(str.isalpha, word)) < MIN_LETTERS or word in NUMBER_WORDS:
        return Entry(word)
    stem, hyphen, last = word.rpartition("-")
    found = _listed(last) if lemmas_of(last) else _unlisted(last)
    if hyphen:
        return Entry(f"{stem}-{found.lemma}", noun=found.noun, adjective=True)
    return found


def entry_of(token: Token) -> Entry:
    return entry(token.word) if token.place >= 0 else Entry(token.written)


def _listed(word: str) -> Entry:
    lemmas = lemmas_of(word)
    verb = lemmas.get("VERB", ("",))[0]
    if word.endswith("ing") and verb and verb != word:
        # "Learning" and "embedding" name things; "using" and "including" only join them.
        return Entry(word, noun=verb not in RHETORIC, verb=True)
    is_participle = bool(verb) and verb != word and word.endswith(("ed", "en", "wn"))
    return Entry(
        lemmas["NOUN"][0] if "NOUN" in lemmas else word,
        noun="NOUN" in lemmas,
        verb=bool(verb),
        adjective="ADJ" in lemmas or is_participle,
        adverb="ADV" in lemmas and len(lemmas) == 1,
    )


def _unlisted(word: str) -> Entry:
    if word.endswith("ly"):
        return Entry(word, adverb=True)
    if word.endswith("ed"):
        return Entry(word, verb=True, adjective=True)
    is_adjective = word.endswith((*ADJECTIVE_ENDINGS, "ian"))
    lemma = f"{word[:-3]}y" if word.endswith("ies") and len(word) > 5 else singular(word)
    return Entry(lemma, noun=True, verb=not is_adjective, adjective=is_adjective)


def tagged(sentence: Sequence[Token]) -> list[Tagged]:
    words = ["", *(token.word for token in sentence), ""]
    entries = [Entry(""), *map(entry_of, sentence), Entry("")]
    found = []
    role = Role.NONE
    for at, (word, index, _) in enumerate(sentence, 1):
        its, following = entries[at], entries[at + 1]
        introduced = role is not Role.NONE or words[at - 1] in DETERMINERS or words[at - 1] == "of"
        goes_on = following.noun or (following.adjective and not following.verb)
        if word in EMPTY_MODIFIERS or (
            its.verb and _acts(word, words[at - 1], entries[at - 1], words[at + 1])
        ):
            role = Role.NONE
        elif its.noun and not (its.adjective and (goes_on or not introduced)):
            role = Role.NOUN
        elif its.adjective and not (its.verb and role is Role.NOUN):
            role = Role.MODIFIER
        else:
            role = Role.NONE
        sure = not (its.verb or its.adjective) or (introduced and not goes_on)
        found.append(Tagged(word, its.lemma, role, sure, index, index + 1))
    return found


def _acts(word: str, previous: str, its_entry: Entry, following: str) -> bool:
    """Whether a word that can be a verb is one here."""
    if previous in DETERMINERS:
        return False
    if following in DETERMINERS or (its_entry.adverb and not word.endswith("ed")):
        return True
    if word.endswith(("ing", "ed")) and previous in COPULAS:
        return True
    return previous in BEFORE_VERBS and not (previous == "to" and word.endswith(("s", "ing")))


def noun_phrases(sentence: Sequence[Tagged]) -> Iterator[NounPhrase]:
    """Each noun, alone and with up to two of the modifiers and nouns before it."""
    start = 0
    for at, head in enumerate(sentence):
        if head.role is Role.NONE:
            start = at + 1
        if head.role is not Role.NOUN:
            continue
        yield NounPhrase(head.lemma, head.word, head.first, head.end, head.sure)
        is_plural = head.word.endswith("s") and head.word != head.lemma
        ends = is_plural or at + 1 == len(sentence) or sentence[at + 1].role is not Role.NOUN
        before = ""
        for first in range(at - 1, max(start, at + 1 - MAX_WORDS) - 1, -1):
            before = f"{sentence[first].word} {before}"
            whole = ends and first == start
            yield NounPhrase(
                before + head.lemma, before + head.word, sentence[first].first, head.end, whole
            )
        if is_plural:
            start = at + 1
