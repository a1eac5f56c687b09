"""Roadmaps of each corpus's queries.txt, by citetree and by the authors' package.

    python -m benchmarks.roadmap_quality FOLDER [--peer COMMAND] [--corpora acl hepth vis]

Every side is scored by the same code from its files in the authors' format, against the corpus's
own file. FOLDER keeps the graphs, their vectors and the authors' roadmaps for the next run.
"""

import argparse
from collections import defaultdict
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np

import citetree
from benchmarks import peer
from benchmarks.corpora import DATA, lines_of
from citetree.analytics.evaluation import metrics
from citetree.analytics.evaluation.case import Observation
from citetree.analytics.evaluation.intervals import means
from citetree.analytics.evaluation.tracks import comention_scores, tree_scores
from citetree.analytics.roadmap.neighbours import Neighbourhoods
from citetree.schema.roadmap import Link


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    peer.add_option(parser)
    parser.add_argument("--corpora", nargs="+", default=["acl", "hepth", "vis"])
    options = parser.parse_args()
    for corpus in options.corpora:
        sides = built(corpus, options.folder, options.peer)
        answers = Answers(corpus)
        scores = {
            side: {q: answers.scores(r) for q, r in its.items()} for side, its in sides.items()
        }
        if theirs := scores.get("authors"):
            scores["citetree - authors"] = {
                query: {name: scores["citetree"][query][name] - its[name] for name in its}
                for query, its in theirs.items()
            }
        report(corpus, scores)


def built(corpus: str, folder: Path, command: str | None) -> dict[str, dict[str, dict]]:
    papers, queries = DATA / corpus / "papers.jsonl.gz", DATA / corpus / "queries.txt"
    theirs, database = folder / "authors" / corpus, folder / f"{corpus}.db"
    if command and not (theirs / "timings.json").exists():
        peer.run(command, papers, queries, theirs)
    sides = {"authors": peer.roadmaps(theirs)}
    with citetree.open(database) as library:
        if not database.exists():
            library.load(papers)
        for method in ("paper", "citetree"):
            ids, files = queries.read_text().split(), folder / method / corpus
            each = library.roadmap_each(ids, method=method, comentions=False, offline=True)
            for number, (_, roadmap) in enumerate(each):
                roadmap.save(files / f"{number}.json", "mrt")
            sides[method] = peer.roadmaps(files)
    return sides


class Answers:
    def __init__(self, corpus: str) -> None:
        self.references = {p["id"]: p["references"] for p in lines_of(corpus, "papers.jsonl.gz")}
        self.neighbours = {id_: {id_, *cited} for id_, cited in self.references.items()}
        for citing, cited in self.references.items():
            for each in cited:
                self.neighbours[each].add(citing)
        self.strong: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        if (DATA / corpus / "comentions.jsonl.gz").exists():
            for line in lines_of(corpus, "comentions.jsonl.gz"):
                for group in line["strong"]:
                    self.strong[line["paper"]].update(combinations(sorted(set(group)), 2))

    def scores(self, roadmap: dict) -> dict[str, float]:
        query = roadmap["root"]["paper_id"]
        branches = [[*primary, *secondary] for primary, secondary in roadmap["branches"]]
        nodes = [roadmap["root"], *(node for branch in branches for node in branch)]
        ids = [node["paper_id"] for node in nodes]
        tracks = [[node["paper_id"] for node in branch] for branch in branches]
        similarity = Neighbourhoods([self.neighbours[id_] for id_ in ids]).cosines()
        embeddings = np.array([node["embeddings"] for node in nodes])
        return {
            "neighbourhood similarity": metrics.neighbourhood_agreement(embeddings, similarity),
            **comention_scores("strong", self.strong[query], tracks, self.references[query]),
            **tree_scores(tracks, links(roadmap), ids, similarity),
            "label overlap": metrics.label_overlap(roadmap["tagGroups"]),
        }


def links(roadmap: dict) -> list[Link]:
    """The format lists no links. A secondary timeline joins the first primary paper not older."""
    root, pairs = roadmap["root"], []
    for primary, secondary in roadmap["branches"]:
        pairs += [*pairwise([root, *primary]), *pairwise(secondary)]
        if secondary:
            later = [node for node in primary if node["paper_year"] >= secondary[0]["paper_year"]]
            pairs.append(([root, *later][-1], secondary[0]))
    return [Link(older["paper_id"], newer["paper_id"], cited=False) for newer, older in pairs]


def report(corpus: str, scores: dict[str, dict[str, dict[str, float]]]) -> None:
    found = (
        Observation(side, measure, value)
        for side, queries in scores.items()
        for query in sorted(queries)
        for measure, value in queries[query].items()
    )
    for side, measure, value, low, high, n in sorted(means(found, 0), key=lambda e: e.measure):
        print(f"{corpus:6}{measure:30}{side:20}{value:7.3f}  ({low:.3f} to {high:.3f}, n = {n})")


if __name__ == "__main__":
    main()
