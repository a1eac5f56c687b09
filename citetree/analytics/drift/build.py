"""The stages of a drift, in order. Vectors go by twice: for the means, then for the sentences."""

from collections.abc import Callable, Iterable
from typing import IO

from citetree.analytics.drift.clustering import grouping
from citetree.analytics.drift.evidence import Quotes
from citetree.analytics.drift.findings import Findings
from citetree.analytics.drift.means import Encoded
from citetree.analytics.drift.measures import measure
from citetree.analytics.drift.movement import Landmarks
from citetree.analytics.drift.pioneers import Pioneers
from citetree.analytics.drift.ranking import Cooccurrence
from citetree.analytics.drift.texts import Text
from citetree.analytics.drift.vocabulary import Terms
from citetree.schema.drift import DriftRecord, VocabularyRecord
from citetree.schema.drift_settings import DriftSettings
from citetree.schema.progress import Progress


def build(
    texts: Iterable[Text],
    encoded: Callable[[Iterable[Text]], Iterable[Encoded]],
    terms: Terms,
    vocabulary: VocabularyRecord,
    settings: DriftSettings,
    new_file: Callable[[], IO[bytes]],
    progress: Progress,
) -> DriftRecord:
    """`texts` is read several times, and never held."""
    compared = (vocabulary.before, vocabulary.after)
    measures = measure(encoded(texts), terms, vocabulary, settings, new_file, progress)
    found = grouping(measures, terms, texts, vocabulary.after, settings)

    sentences = Cooccurrence([measures.measured[g] for g in found.groups], *terms.counts.shape)
    quotes = Quotes(
        measures.means, measures.centre, measures.measured, vocabulary.periods, compared
    )
    pioneers = Pioneers(measures, vocabulary.periods, compared)
    for text, words in encoded(texts):
        uses = terms.located(text)
        sentences.add(uses, len(text.prose.sentences), text.period)
        quotes.add(text, words, uses, sentences.cluster_of)
        pioneers.add(text, words, uses, sentences.cluster_of)

    landmarks = Landmarks(measures, terms, compared, anywhere=settings.method == "paper")
    findings = Findings(measures, terms, vocabulary, settings, landmarks, quotes, pioneers)
    return DriftRecord(
        settings.drift_id,
        settings,
        vocabulary,
        findings.changes(),
        findings.clusters(found.groups, sentences),
        tuple(found.warnings),
    )
