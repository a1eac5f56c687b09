"""How much each ancestor matters to the query, as the parts that SCORE_PARTS names."""

from collections.abc import Sequence

import numpy as np

from citetree.analytics.arrays import Floats
from citetree.analytics.roadmap.subject import Subject
from citetree.analytics.roadmap.tracks import paper_kernel
from citetree.schema.names import surname
from citetree.schema.paper import Paper, title_words
from citetree.schema.roadmap import SCORE_PARTS

SIMILARITY_WEIGHT = 0.5
STANDING_WEIGHT = 0.5
AUTHORS_WEIGHT = 0.25


def paper_parts(subject: Subject) -> dict[str, Floats]:
    """Equation 11: the query's row of the kernel."""
    similarity = subject.propagated @ subject.propagated[subject.query]
    bonus = paper_kernel(subject, subject.together)[subject.query] - similarity
    unused = dict.fromkeys(SCORE_PARTS, np.zeros(len(subject.ids)))
    return unused | {"similarity": similarity, "citation_bonus": bonus}


def citetree_parts(subject: Subject) -> dict[str, Floats]:
    """½ xᵢ·x_q + T_qi + ½ standing + ¼ shared authors + α if the query cites it.

    Equation 11 alone favours a famous paper, which shares neighbours with every other.
    """
    direct = subject.references[subject.inputs.query]
    return {
        "similarity": SIMILARITY_WEIGHT * subject.extended @ subject.extended[subject.query],
        "topic": subject.text_likeness[subject.query],
        "standing": STANDING_WEIGHT * _standing(subject),
        "shared_authors": AUTHORS_WEIGHT * shared_authors(subject.papers, subject.query),
        "citation_bonus": subject.settings.alpha * np.array([id_ in direct for id_ in subject.ids]),
    }


def _standing(subject: Subject) -> Floats:
    """The share of the query's references that cite each paper."""
    citing, cited = np.unique(subject.pairs, axis=0).T
    direct = cited[citing == subject.query]
    counts = np.bincount(cited[np.isin(citing, direct)], minlength=len(subject.ids))
    return counts / max(len(direct), 1)


def shared_authors(papers: Sequence[Paper], query: int) -> Floats:
    """The share of each paper's authors who also wrote the query."""
    ours = [_name(author) for author in papers[query].authors]
    given_names = {family: [g for f, g in ours if f == family] for family, _ in ours}

    def is_ours(author: str) -> bool:
        family, given = _name(author)
        # "J." may be "Jan", but "Jo" is not.
        return any(
            given == other or given == other[:1] or given[:1] == other
            for other in given_names.get(family, ())
        )

    return np.array([sum(map(is_ours, p.authors)) / max(len(p.authors), 1) for p in papers])


def _name(author: str) -> tuple[str, str]:
    """The surname's last word, and the first given name or initial."""
    family = title_words(surname(author))
    given = [word for word in title_words(author) if word not in family]
    return "".join(family[-1:]), "".join(given[:1])
