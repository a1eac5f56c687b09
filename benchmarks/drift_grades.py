"""How well a term's `change` agrees with people's grades for the 46 words of DWUG EN.

    python -m benchmarks.drift_grades FOLDER [MODEL[:LAYER]]...

Each graded use becomes a paper, and goes through `drift` as any corpus does. FOLDER keeps the
vectors. With no model named, it is the default. Four of the words are verbs, which need
`include`; "every form" includes all 46, so that it also counts a noun's uses as a verb.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
from scipy import stats

from benchmarks.corpora import DATA, library_of, lines_of
from citetree.schema.settings import DEFAULT_MODEL

WORDS_EITHER_SIDE = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("models", nargs="*", default=[DEFAULT_MODEL])
    options = parser.parse_args()
    with (DATA / "dwug-en" / "gold.csv").open() as file:
        graded = [(*row["word"].split("_"), float(row["graded"])) for row in csv.DictReader(file)]
    verbs = [word for word, part, _ in graded if part == "vb"]
    ways = {
        "nouns": {"include": verbs},
        "every form": {"include": [word for word, _, _ in graded]},
        "paper": {"include": verbs, "method": "paper"},
    }
    papers = (
        {"id": f"use-{at}", "abstract": around(use), "year": use["year"]}
        for at, use in enumerate(lines_of("dwug-en", "uses.jsonl.gz"))
    )
    with library_of(papers, options.folder) as library:
        for wanted in options.models:
            model, _, layer = wanted.partition(":")
            encoder = {"model": model, "layer": int(layer) if layer else None}
            for way, settings in ways.items():
                drift = library.drift(periods="1810-1860,1960-2010", **encoder, **settings)
                changes = {term.term: term.change for term in drift.terms}
                pairs = [(changes[word], grade) for word, _, grade in graded if word in changes]
                print(f"{wanted:36}{way:12}{correlation(np.array(pairs))}", flush=True)


def around(use: dict) -> str:
    text, start = use["sentence"], use["start"]
    before = text[:start].split(" ")[-WORDS_EITHER_SIDE - 1 :]
    return " ".join(before) + " ".join(text[start:].split(" ")[: WORDS_EITHER_SIDE + 1])


def correlation(pairs: np.ndarray) -> str:
    """Spearman's, with the middle 95% of 2,000 resamplings of the words."""
    drawn = np.random.default_rng(0).integers(len(pairs), size=(2000, len(pairs)))
    low, high = np.percentile([stats.spearmanr(*pairs[rows].T)[0] for rows in drawn], [2.5, 97.5])
    return f"{stats.spearmanr(*pairs.T)[0]:.3f} ({low:.2f} to {high:.2f}, {len(pairs)} words)"


if __name__ == "__main__":
    main()
