"""Whether drift finds nothing where nothing changed, and finds changes that were planted.

    python -m benchmarks.drift_controls FOLDER shuffled|planted [--runs N]

Both use NeurIPS abstracts. FOLDER keeps the vectors.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from benchmarks.corpora import library_of, lines_of

PERIODS = "1987-1999,2017-2021"
PLANTS = 10
PAPERS_A_HALF = 1500
# Each word of a plant is in this many papers of each half. Rarer words are harder to find.
PLANT_PAPERS = range(25, 70)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("control", choices=["shuffled", "planted"])
    parser.add_argument("--runs", type=int, default=10)
    options = parser.parse_args()
    papers = [
        {name: paper[name] for name in ("id", "title", "abstract", "year")}
        for paper in lines_of("neurips", "papers.jsonl.gz")
        if paper["abstract"] and not 2000 <= paper["year"] <= 2016
    ]
    for seed in range(options.runs):
        control = shuffled if options.control == "shuffled" else planted
        print(f"seed {seed}: {control(papers, options.folder, random.Random(seed))}", flush=True)


def shuffled(papers: list[dict], folder: Path, chance: random.Random) -> str:
    years = chance.sample([paper["year"] for paper in papers], len(papers))
    redated = (paper | {"year": year} for paper, year in zip(papers, years, strict=True))
    with library_of(redated, folder) as library:
        drift = library.drift(periods=PERIODS)
    passed = sum(term.significant for term in drift.terms)
    return f"{passed} of {len(drift.terms)} terms pass, {len(drift.clusters)} clusters"


def planted(papers: list[dict], folder: Path, chance: random.Random) -> str:
    """In the second half, each word loses its own uses and takes the place of another."""
    drawn = chance.sample([paper for paper in papers if paper["year"] >= 2017], 2 * PAPERS_A_HALF)
    halves = [paper | {"year": 2020 + at % 2} for at, paper in enumerate(drawn)]
    with library_of(halves, folder) as library:
        terms = library.vocabulary(periods="2020,2021").terms
    nouns = [
        term.term
        for term in terms
        if term.term.isalpha() and all(count in PLANT_PAPERS for count in term.papers)
    ]
    words = chance.sample(nouns, 2 * PLANTS)
    becomes = dict(zip(words[PLANTS:], words[:PLANTS], strict=True))
    pattern = re.compile(rf"\b({'|'.join(words)})(?:e?s)?\b", re.I)
    for paper in halves[1::2]:
        for field in ("title", "abstract"):
            paper[field] = pattern.sub(lambda word: becomes.get(word[1].lower(), ""), paper[field])
    with library_of(halves, folder) as library:
        drift = library.drift(periods="2020,2021")
    passed = {term.term for term in drift.terms if term.significant}
    tally = Counter("planted" if name in becomes.values() else "other" for name in passed)
    missed = [f"{new} for {old}" for old, new in becomes.items() if new not in passed]
    return (
        f"{tally['planted']} of {PLANTS} plants pass, and {tally['other']} of "
        f"{len(drift.terms) - PLANTS} other terms; missed: {', '.join(missed) or 'none'}"
    )


if __name__ == "__main__":
    main()
