"""citetree's labeller: noun phrases that a track's papers attest, ranked by equation 10."""

import re
from collections.abc import Sequence

import numpy as np

from citetree.analytics.arrays import DECIMALS, Floats
from citetree.analytics.roadmap.label_scores import Marginal
from citetree.analytics.text.phrases import Phrase, is_acronym, phrases
from citetree.analytics.text.spelling import Speller
from citetree.analytics.text.tfidf import count_matrix
from citetree.analytics.text.tokens import Document
from citetree.analytics.text.wordlists import GENERIC
from citetree.schema.settings import RoadmapSettings

# A track chooses among the phrases that have this share of the best support left to it.
SUPPORT_SHARE = 0.7
# How many phrases are scored for each label wanted.
CANDIDATES_A_LABEL = 8
# The exponent of its words' support in a phrase's: as a headline, which must speak for the whole
# track, and as a further label.
WORDS = (0.7, 0.2)

# Written with a hyphen or without.
_PREFIX = re.compile(r"\b(non|multi|semi|pre|anti|super) ")


def label_tracks(
    documents: Sequence[Document],
    tracks: Sequence[Sequence[int]],
    query: int,
    settings: RoadmapSettings,
) -> list[list[str]]:
    """Each track's labels, headline first. No label serves two tracks.

    A track whose papers have too little text gets fewer labels, or none.
    """
    found = phrases(documents)
    if not found:
        return [[] for _ in tracks]
    members = count_matrix(tracks, range(len(documents)))
    own, of_words = _own(found, members), _of_words(found, documents, members)
    wording = [_wording(phrase) for phrase in found]
    support = np.array(
        [(own ** (1 - weight) * of_words**weight * wording).round(DECIMALS) for weight in WORDS]
    )
    best = np.argsort(-support, kind="stable")[..., : CANDIDATES_A_LABEL * settings.labels]
    kept = sorted(set(best.ravel().tolist()))
    candidates = [found[index] for index in kept]
    marginal = Marginal(candidates, documents, tracks, query, settings)
    chosen = _choose(candidates, marginal, support[..., kept], settings.labels)
    spell = Speller(documents)
    return [[spell(candidates[index]) for index in track] for track in chosen]


def _own(found: Sequence[Phrase], members: Floats) -> Floats:
    """How well each phrase (columns) is attested in each track (rows).

    The paper thresholds a phrase's raw frequency. Counting papers instead, and titles twice
    over, keeps one abstract's pet phrase, or a field's jargon, from naming a track.
    """
    papers = range(members.shape[1])
    using = members @ count_matrix([phrase.papers for phrase in found], papers).T
    in_titles = members @ count_matrix([phrase.titles for phrase in found], papers).T
    return _attested(using, in_titles, exclusive=0.75) * np.where(using > 1, 1, 0.3)


def _of_words(found: Sequence[Phrase], documents: Sequence[Document], members: Floats) -> Floats:
    """The sum of the support of each phrase's words, over the root of their number.

    A topic is written in many ways: "dependency parsing", "parses dependencies".
    """
    words = [lemma for phrase in found for lemma in phrase.lemmas]
    column = {word: at for at, word in enumerate(dict.fromkeys(words))}
    using = members @ count_matrix([set(each.words) for each in documents], list(column))
    in_titles = members @ count_matrix([each.title_words for each in documents], list(column))
    support = _attested(using, in_titles, exclusive=0.5)[:, [column[word] for word in words]]
    lengths = np.array([len(phrase.lemmas) for phrase in found])
    sums: Floats = np.add.reduceat(support, lengths.cumsum() - lengths, axis=1) / np.sqrt(lengths)
    return sums


def _attested(using: Floats, in_titles: Floats, exclusive: float) -> Floats:
    """A track's papers and titles that use it, times a power of the track's share of all uses."""
    support: Floats = (using + in_titles) * (using / using.sum(axis=0).clip(1)) ** exclusive
    return support


def _wording(phrase: Phrase) -> float:
    """How well a phrase reads as a topic: a lone word only as an acronym or from titles."""
    if len(phrase.lemmas) > 1:
        # Seldom used and led by an -ing word, it is probably a title's verb and its object.
        first_word = phrase.written[0][0].text.lower()
        if first_word.endswith("ing") and len(phrase.papers) < 3:
            return 0.3
        return 1.0 if phrase.titles else 0.6
    if all(is_acronym(token.text) for (token,) in phrase.written):
        return 0.6
    return 0.05 + 0.5 * len(phrase.titles) / len(phrase.papers)


def _choose(
    candidates: Sequence[Phrase], marginal: Marginal, support: Floats, count: int
) -> list[list[int]]:
    """Rounds in which each track takes, of its well-attested phrases, the most relevant.

    The headline is simply the best attested: equation 10 favours what few papers say. Of two
    tracks that want one label, or its like, the one where it has more support has it.
    """
    left = support.copy()
    chosen: list[list[int]] = [[] for _ in support[0]]
    gists = list(map(_gist, candidates))

    def wish(track: int) -> int:
        headlines, others = left[:, track]
        if not chosen[track]:
            return int(headlines.argmax())
        attested = others >= SUPPORT_SHARE * others.max()
        return int(np.where(attested, marginal(track, chosen[track]), -np.inf).argmax())

    for _ in range(count):
        waiting = list(range(len(chosen)))
        while wishes := {track: wish(track) for track in waiting if left[:, track].any()}:
            track, label = max(wishes.items(), key=lambda item: support[0][item])
            chosen[track].append(label)
            waiting.remove(track)
            taken = gists[label]
            left[..., [gist == taken for gist in gists]] = 0
            left[:, track, [gist <= taken or taken <= gist for gist in gists]] = 0
    return chosen


def _gist(phrase: Phrase) -> frozenset[str]:
    """One for "semantic parsing" and "semantic parsers", and with or without "theory"."""
    lemmas = _PREFIX.sub(r"\1", " ".join(phrase.lemmas)).split()
    telling = [lemma for lemma in lemmas if lemma not in GENERIC]
    # With one telling word the others matter: "language models", "language understanding".
    words = telling if len(telling) > 1 else lemmas
    return frozenset(word.removesuffix("r").removesuffix("e") for word in words)
