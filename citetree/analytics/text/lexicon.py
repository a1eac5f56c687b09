"""A word's lemma, and what part it can play in a noun phrase, from its spelling alone."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

# Names cached answers: change it whenever `english` would answer differently.
VERSION = "lemminflect 0.2, rules 1"

_PLURAL = re.compile(r"(?<=[a-z]{2}[^siu\W\d])s$")
_POSSESSIVE = re.compile(r"['’]s$")
ADJECTIVE_ENDINGS = ("ed", "al", "ive", "ous", "ic", "less", "ful", "ble", "ar", "wise")


class Role(IntEnum):
    # A verb or an adverb.
    NONE = 0
    # An adjective or a participle: inside a phrase, but not at its end.
    MODIFIER = 1
    NOUN = 2


class Word(NamedTuple):
    lemma: str
    role: Role


# Lower-case words in, their entries out, in the same order.
Lexicon = Callable[[Sequence[str]], Sequence[Word]]


def english(words: Sequence[str]) -> list[Word]:
    """A word that can be a noun is taken for one, since topics are named by nouns."""

    def look_up(word: str) -> Word:
        lemma, role = _entry(word, lemmas_of(word))
        # "Language modeling" and "language models" are one topic.
        verbs = lemmas_of(lemma).get("VERB") if lemma.endswith("ing") else None
        return Word(verbs[0] if verbs else lemma, role)

    return [look_up(word) for word in words]


@lru_cache(maxsize=1 << 16)
def lemmas_of(word: str) -> dict[str, tuple[str, ...]]:
    """A lower-case word's lemmas by part of speech; none if the dictionary lacks it."""
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(word))


def is_listed(word: str) -> bool:
    return bool(lemmas_of(word))


def singular(word: str) -> str:
    """A guess, for a word that the dictionary lacks."""
    return _PLURAL.sub("", word)


def _entry(word: str, lemmas: dict[str, tuple[str, ...]]) -> Word:
    if "NOUN" in lemmas:
        return Word(lemmas["NOUN"][0], Role.NOUN)
    if not lemmas:
        return _unlisted(word)
    lemma = (lemmas.get("VERB") or next(iter(lemmas.values())))[0]
    if word.endswith("ing"):
        return Word(lemma, Role.NOUN)
    modifies = "ADJ" in lemmas or word.endswith(("ed", "en"))
    return Word(lemma, Role.MODIFIER if modifies else Role.NONE)


def _unlisted(word: str) -> Word:
    """A field's own words, such as "branes" and "extremal", go by their endings."""
    if _POSSESSIVE.search(word):
        return Word(word[:-2], Role.MODIFIER)
    if word.endswith("ly"):
        return Word(word, Role.NONE)
    role = Role.MODIFIER if word.endswith(ADJECTIVE_ENDINGS) else Role.NOUN
    return Word(singular(word), role)
