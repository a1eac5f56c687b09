"""Labelling tracks (equations 9 and 10, with maximal marginal relevance)."""

from collections.abc import Sequence

import numpy as np

from citetree.analytics.arrays import DECIMALS, Floats
from citetree.analytics.text.phrases import Phrase, Speller, is_acronym, phrases
from citetree.analytics.text.tfidf import count_matrix, terms
from citetree.analytics.text.tokens import Document
from citetree.schema.settings import RoadmapSettings

# How many of a track's best-attested phrases equation 10 chooses among, for each label wanted.
CANDIDATES_A_LABEL = 3
# The corpus's weight in p(word | label), which keeps the logarithm finite.
SMOOTHING = 0.5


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
    limit = CANDIDATES_A_LABEL * settings.labels
    shortlists = [_shortlist(found, set(track), limit) for track in tracks]
    used = sorted({index for shortlist in shortlists for index in shortlist})
    if not used:
        return [[] for _ in tracks]
    candidates = [found[index] for index in used]
    words = [terms(document, 1) for document in documents]
    counts = count_matrix(words, sorted({word for each in words for word in each}))
    carriers = count_matrix([sorted(p.papers) for p in candidates], range(len(documents)))
    relevance = scores(counts, carriers, tracks, query, settings.mu, settings.phi)
    allowed = np.array([np.isin(used, shortlist) for shortlist in shortlists])
    chosen = _choose(candidates, carriers, relevance, allowed, settings)
    spell = Speller(documents)
    return [[spell(candidates[index]) for index in track] for track in chosen]


def scores(
    counts: Floats,
    carriers: Floats,
    tracks: Sequence[Sequence[int]],
    query: int,
    mu: float,
    phi: float,
) -> Floats:
    """Score(l, C) for each of T tracks (rows) and each label (columns):

        (1 + μ/(T-1)) E_C[PMI(w, l)] - μ/(T-1) Σⱼ E_Cⱼ[PMI(w, l)] + φ E_q[PMI(w, l)]

    `counts` is papers × words and `carriers` labels × papers. PMI(w, l) = ln p(w|l)/p(w), where
    p(w|l) is the word distribution of the papers that carry l, mixed with that of all papers.
    """
    background = counts.sum(axis=0) / counts.sum()
    pmi = np.log((1 - SMOOTHING) * _distributions(carriers @ counts) / background + SMOOTHING)
    expected = _distributions(np.array([counts[list(t)].sum(axis=0) for t in tracks])) @ pmi.T
    of_query = _distributions(counts[[query]]) @ pmi.T
    spread = mu / (len(tracks) - 1) if len(tracks) > 1 else 0
    score: Floats = (1 + spread) * expected - spread * expected.sum(axis=0) + phi * of_query
    return score.round(DECIMALS)


def _distributions(counts: Floats) -> Floats:
    shares: Floats = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return shares


def _shortlist(found: Sequence[Phrase], track: set[int], limit: int) -> list[int]:
    """The phrases that most of the track's papers use, and few others.

    The paper takes bigrams and trigrams above a share of the top frequency. Counting papers
    rather than uses, and titles twice, keeps one abstract's pet phrase from naming a track.
    """
    ranked = []
    for index, phrase in enumerate(found):
        if papers := len(phrase.papers & track):
            support = (papers + len(phrase.titles & track)) * (papers / len(phrase.papers)) ** 0.5
            ranked.append((papers == 1, -support * _wording(phrase), index))
    ranked.sort()
    shared = sum(not alone for alone, _, _ in ranked)
    return [index for _, _, index in ranked[: min(limit, max(shared, 2 * limit // 3))]]


def _wording(phrase: Phrase) -> float:
    """How well a phrase reads as a topic: a lone word only as an acronym or from titles."""
    if len(phrase.lemmas) > 1:
        return 1.0 if phrase.titles else 0.7
    if all(is_acronym(word) for (word,) in phrase.spellings):
        return 0.7
    return 0.05 + 0.5 * len(phrase.titles) / len(phrase.papers)


def _choose(
    candidates: Sequence[Phrase],
    carriers: Floats,
    relevance: Floats,
    allowed: "np.typing.NDArray[np.bool_]",
    settings: RoadmapSettings,
) -> list[list[int]]:
    """Rounds in which each track takes argmax (1 - λ) score - λ max overlap with its labels.

    Scores are scaled to [0, 1] within a track, and overlap is the cosine of two labels' sets of
    papers. Of two tracks that want one label, the one that scores it higher has it.
    """
    unit = carriers / np.linalg.norm(carriers, axis=1, keepdims=True)
    overlap = unit @ unit.T
    low = relevance.min(axis=1, keepdims=True, where=allowed, initial=relevance.max())
    high = relevance.max(axis=1, keepdims=True, where=allowed, initial=relevance.min())
    scaled = (relevance - low) / np.maximum(high - low, 1e-9)
    allowed = allowed.copy()
    chosen: list[list[int]] = [[] for _ in relevance]

    def wish(track: int) -> int:
        repeats = overlap[chosen[track]].max(axis=0, initial=0)
        marginal = (1 - settings.diversity) * scaled[track] - settings.diversity * repeats
        return int(np.where(allowed[track], marginal.round(DECIMALS), -np.inf).argmax())

    for _ in range(settings.labels):
        waiting = list(range(len(chosen)))
        while wishes := {track: wish(track) for track in waiting if allowed[track].any()}:
            track, label = max(wishes.items(), key=lambda item: relevance[item])
            chosen[track].append(label)
            waiting.remove(track)
            allowed[:, label] = False
            allowed[track] &= [not _nested(candidates[label], other) for other in candidates]
    return chosen


def _nested(one: Phrase, other: Phrase) -> bool:
    return set(one.lemmas) <= set(other.lemmas) or set(other.lemmas) <= set(one.lemmas)
