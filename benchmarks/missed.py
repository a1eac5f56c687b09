"""How many of a paper's hidden references "what you may have missed" recovers, on the ACL corpus.

python -m benchmarks.missed

A fifth of each query's references are hidden, and the rest are the set. The query is out of sight,
as is every paper of a later year. Papers of its own year may be found, but cite nothing, unless
they are in the set.
"""

import random
from collections import Counter, defaultdict

import numpy as np

from benchmarks import corpora
from citetree.analytics.roadmap import missed

TOP = 20
SPLITS = range(5)


def rankings(members, year, query, years, references, citers):
    def can_cite(paper):
        return paper != query and (paper in members or years[paper] < year)

    seen = {paper: [c for c in citers[paper] if can_cite(c)] for paper in members}
    close = missed.closeness(members, seen)
    cited = {paper for member in members for paper in references[member]}
    lists = {paper: references[paper] for paper in {*close, *cited} if can_cite(paper)}
    voted = missed.votes(close, lists, members)
    voted = {p: vote for p, vote in voted.items() if p != query and years[p] <= year}
    by_the_set = Counter(paper for member in members for paper in references[member])
    by_anybody = {paper: sum(map(can_cite, citers[paper])) for paper in voted}
    return {
        "citetree": list(missed.scores(voted, years, max(years[paper] for paper in members))),
        "cited by most of the set": sorted(
            voted, key=lambda p: (-by_the_set[p], -by_anybody[p], p)
        ),
        "citation count": sorted(voted, key=lambda p: (-by_anybody[p], p)),
    }


def main():
    papers = corpora.lines_of("acl", "papers.jsonl.gz")
    years = {paper["id"]: paper["year"] for paper in papers}
    references = {paper["id"]: sorted(set(paper.get("references", ()))) for paper in papers}
    citers = defaultdict(list)
    for paper, its in references.items():
        for cited in its:
            citers[cited].append(paper)
    shares = defaultdict(lambda: defaultdict(list))
    for query in (corpora.DATA / "acl" / "queries.txt").read_text().split():
        for split in SPLITS:
            its = references[query]
            hidden = set(random.Random(f"{query} {split}").sample(its, round(len(its) / 5)))
            found = rankings(set(its) - hidden, years[query], query, years, references, citers)
            for name, ranked in found.items():
                shares[name][query].append(len(hidden.intersection(ranked[:TOP])) / len(hidden))
    means = {name: np.mean(list(its.values()), axis=1) for name, its in shares.items()}
    for name, its in means.items():
        error, ratio = (
            1.96 * its.std(ddof=1) / len(its) ** 0.5,
            means["citetree"].mean() / its.mean(),
        )
        print(f"{name:26} {its.mean():.3f} ± {error:.3f}   citetree finds {ratio:.2f}x")


if __name__ == "__main__":
    main()
