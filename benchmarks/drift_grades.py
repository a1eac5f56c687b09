"""How well a term's `change` agrees with people's grades for the 46 words of DWUG EN.

    python -m benchmarks.drift_grades FOLDER [MODEL[:LAYER]]...

Each graded use becomes a paper, and goes through `drift` as any corpus does. FOLDER keeps the
vectors. With no model named, it is the default.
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
        grades = {row["word"].split("_")[0]: float(row["graded"]) for row in csv.DictReader(file)}
    uses = lines_of("dwug-en", "uses.jsonl.gz")
    papers = (
        {"id": f"use-{at}", "title": f"{at}", "abstract": around(use), "year": use["year"]}
        for at, use in enumerate(uses)
    )
    with library_of(papers, options.folder) as library:
        for wanted in options.models:
            model, _, layer = wanted.partition(":")
            for method in ("citetree", "paper"):
                drift = library.drift(
                    periods="1810-1860,1960-2010",
                    # Four of the words are verbs.
                    include=grades,
                    min_count=100,
                    model=model,
                    layer=int(layer) if layer else None,
                    method=method,
                )
                changes = {term.term: term.change for term in drift.terms}
                pairs = np.array([(changes[word], grade) for word, grade in grades.items()])
                print(f"{wanted:40}{method:10}{correlation(pairs)}", flush=True)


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
