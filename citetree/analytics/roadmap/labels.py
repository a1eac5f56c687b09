"""Labelling tracks (equations 9 and 10, with maximal marginal relevance)."""

from collections.abc import Sequence

import numpy as np

from citetree.analytics.arrays import DECIMALS, Floats
from citetree.analytics.text.phrases import Phrase, is_acronym, phrases
from citetree.analytics.text.spelling import Speller
from citetree.analytics.text.tfidf import count_matrix, terms
from citetree.analytics.text.tokens import Document
from citetree.schema.settings import RoadmapSettings

# A track chooses among the phrases that have this share of the best support left to it.
SUPPORT_SHARE = 0.7
# How many phrases are scored for each label wanted.
CANDIDATES_A_LABEL = 8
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
    if not found:
        return [[] for _ in tracks]
    support = _support(found, tracks, len(documents))
    best = np.argsort(-support, axis=1, kind="stable")[:, : CANDIDATES_A_LABEL * settings.labels]
    kept = sorted(set(best.ravel().tolist()))
    candidates = [found[index] for index in kept]
    words = [terms(document, 1) for document in documents]
    counts = count_matrix(words, sorted({word for each in words for word in each}))
    carriers = count_matrix([sorted(p.papers) for p in candidates], range(len(documents)))
    relevance = scores(counts, carriers, tracks, query, settings.mu, settings.phi)
    chosen = _choose(candidates, carriers, relevance, support[:, kept], settings)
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


def _support(found: Sequence[Phrase], tracks: Sequence[Sequence[int]], papers: int) -> Floats:
    """How well each phrase (columns) is attested in each track (rows).

    The paper thresholds a phrase's raw frequency. Counting papers instead, and titles twice
    over, keeps one abstract's pet phrase, or a field's jargon, from naming a track.
    """
    track_of = np.full(papers, len(tracks))
    for index, rows in enumerate(tracks):
        track_of[list(rows)] = index

    def per_track(rows_of_each: Sequence[set[int]]) -> Floats:
        counts = np.zeros((len(tracks) + 1, len(found)))
        columns = np.repeat(np.arange(len(found)), [len(rows) for rows in rows_of_each])
        np.add.at(counts, (track_of[[row for rows in rows_of_each for row in rows]], columns), 1)
        return counts[:-1]

    using = per_track([phrase.papers for phrase in found])
    in_titles = per_track([phrase.titles for phrase in found])
    exclusive = np.sqrt(using / np.maximum(using.sum(axis=0), 1))
    support: Floats = (using + in_titles) * exclusive * np.where(using > 1, 1, 0.5)
    return (support * [_wording(phrase) for phrase in found]).round(DECIMALS)


def _wording(phrase: Phrase) -> float:
    """How well a phrase reads as a topic: a lone word only as an acronym or from titles."""
    if len(phrase.lemmas) > 1:
        # Seldom used and led by an -ing word, it is probably a title's verb and its object.
        first_word = next(iter(phrase.spellings))[0].lower()
        if len(phrase.papers) < 3 and first_word.endswith("ing"):
            return 0.3
        return 1.0 if phrase.titles else 0.6
    if all(is_acronym(word) for (word,) in phrase.spellings):
        return 0.6
    return 0.05 + 0.5 * len(phrase.titles) / len(phrase.papers)


def _choose(
    candidates: Sequence[Phrase],
    carriers: Floats,
    relevance: Floats,
    support: Floats,
    settings: RoadmapSettings,
) -> list[list[int]]:
    """Rounds in which each track takes argmax (1 - λ) score - λ max overlap with its labels.

    Scores are scaled to [0, 1] within a track, and overlap is the cosine of two labels' sets of
    papers. Of two tracks that want one label, the one where it has more support has it.
    """
    unit = carriers / np.linalg.norm(carriers, axis=1, keepdims=True)
    overlap = unit @ unit.T
    scaled = relevance - relevance.min(axis=1, keepdims=True)
    scaled /= np.maximum(scaled.max(axis=1, keepdims=True), 1e-9)
    left = support.copy()
    chosen: list[list[int]] = [[] for _ in relevance]

    def wish(track: int) -> int:
        repeats = overlap[chosen[track]].max(axis=0, initial=0)
        marginal = (1 - settings.diversity) * scaled[track] - settings.diversity * repeats
        attested = left[track] >= SUPPORT_SHARE * left[track].max()
        return int(np.where(attested, marginal.round(DECIMALS), -np.inf).argmax())

    for _ in range(settings.labels):
        waiting = list(range(len(chosen)))
        while wishes := {track: wish(track) for track in waiting if left[track].any()}:
            track, label = max(wishes.items(), key=lambda item: support[item])
            chosen[track].append(label)
            waiting.remove(track)
            left[:, label] = 0
            left[track, [_nested(candidates[label], other) for other in candidates]] = 0
    return chosen


def _nested(one: Phrase, other: Phrase) -> bool:
    return set(one.lemmas) <= set(other.lemmas) or set(other.lemmas) <= set(one.lemmas)
