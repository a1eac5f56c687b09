"""Loading, searching, roadmaps and look-ups, in graphs of 1, 10 and 34 copies of hep-th.

    python -m benchmarks.scale [--copies 1 10 34] [--neo4j] [--same-titles] [--keep FOLDER]

Commands run as whole processes. The graphs take turns at every step after the loads, so a
change in the machine's speed falls on all alike. With --neo4j, each has a server of its own.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from urllib.parse import quote

import pytest
import requests

from benchmarks import copies, machine
from benchmarks.corpora import DATA
from benchmarks.end_to_end import run
from tests.support import neo4j_server
from tests.support.serving import API, serving

ROADMAPS, LOOK_UPS, ADDITIONS, ADDED = 7, 200, 3, 1000
RARE, COMMON = "maldacena wilson loops", "theory"
# The tag of the copy that the additions come from.
FIRST_UNUSED_COPY = 600


@dataclass(frozen=True)
class Graph:
    copies: int
    database: str
    password: str = ""

    @contextmanager
    def chosen(self) -> Iterator[None]:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("CITETREE_DB", self.database)
            patch.setenv("NEO4J_PASSWORD", self.password)
            yield

    def run(self, *arguments: str) -> tuple[float, float]:
        with self.chosen():
            return run(*arguments)

    def own(self, paper_id: str, turn: int) -> str:
        """The turns go through the copies, so that no part of a large graph stays warm."""
        return copies.renamed(paper_id, 5 * turn % self.copies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 10, 34])
    parser.add_argument("--neo4j", action="store_true")
    parser.add_argument(
        "--same-titles", action="store_true", help="Only load, with titles that all copies share."
    )
    parser.add_argument("--keep", type=Path, help="Work in this folder, and leave the files.")
    options = parser.parse_args()
    print(machine.described())
    with ExitStack() as held:
        folder = options.keep or Path(held.enter_context(tempfile.TemporaryDirectory()))
        folder.mkdir(exist_ok=True)

        def graph_of(size: int) -> Graph:
            if not options.neo4j:
                return Graph(size, str(folder / f"{size}.db"))
            server = held.enter_context(neo4j_server.running())
            return Graph(size, server.url, server.password)

        graphs = [graph_of(size) for size in options.copies]
        row("papers", [f"{graph.copies * len(copies.original()):,}" for graph in graphs])
        loads(graphs, folder, options.same_titles)
        if not options.same_titles:
            commands(graphs)
            look_ups(graphs)
            additions(graphs, folder)


def loads(graphs: Sequence[Graph], folder: Path, same_titles: bool) -> None:
    measures = []
    for graph in graphs:
        each = (copies.papers(copy, same_titles=same_titles) for copy in range(graph.copies))
        file = copies.write(folder / "papers.jsonl", chain.from_iterable(each))
        measures.append(graph.run("load", str(file)))
        file.unlink()
    row("load, s", [f"{seconds:.0f}" for seconds, _ in measures])
    shares = [seconds / graph.copies for graph, (seconds, _) in zip(graphs, measures, strict=True)]
    timings("load, a copy", shares)
    row("load, peak MB", [f"{peak:.0f}" for _, peak in measures])
    if "://" not in graphs[0].database:
        row("file, MB", [f"{Path(graph.database).stat().st_size / 1e6:.0f}" for graph in graphs])


def commands(graphs: Sequence[Graph]) -> None:
    queries = (DATA / "hepth" / "queries.txt").read_text().split()[:ROADMAPS]

    def roadmap(graph: Graph, turn: int) -> None:
        graph.run("roadmap", graph.own(queries[turn], turn), "--offline")

    compare("first search, which indexes", graphs, lambda g, _: g.run("search", RARE), 1)
    compare("search, rare words", graphs, lambda g, _: g.run("search", RARE), 3)
    compare(f"search, '{COMMON}'", graphs, lambda g, _: g.run("search", COMMON), 3)
    compare("show", graphs, lambda g, turn: g.run("show", g.own(queries[turn], turn)), 5)
    compare("info", graphs, lambda g, _: g.run("info"), 3)
    compare("roadmap, nothing encoded", graphs, roadmap, ROADMAPS)
    compare("roadmap again", graphs, roadmap, ROADMAPS)


def look_ups(graphs: Sequence[Graph]) -> None:
    papers = random.Random(0).sample(copies.original(), LOOK_UPS)
    with ExitStack() as held:
        client, urls = held.enter_context(requests.Session()), {}
        for graph in graphs:
            with graph.chosen():
                urls[graph] = held.enter_context(serving()).url + API

        def get(path: str, graph: Graph, turn: int) -> None:
            paper = graph.own(papers[turn]["id"], turn)
            title = f"{papers[turn]['title']} {paper[4:7]}"
            wanted = path.format(paper=paper, title=quote(title))
            client.get(urls[graph] + wanted, timeout=60).raise_for_status()

        for path in ("/{paper}", "/{paper}/references", "/{paper}/citations", "?q={title}"):
            compare(f"GET /papers{path}", graphs, partial(get, f"/papers{path}"), LOOK_UPS)


def additions(graphs: Sequence[Graph], folder: Path) -> None:
    """The last papers of hep-th, of which each cites 18 on average."""
    last = len(copies.original()) - ADDED
    unused = count(FIRST_UNUSED_COPY)

    def add(graph: Graph, turn: int, *, scattered: bool) -> None:
        papers = list(islice(copies.papers(next(unused)), last, None))
        for at, old in enumerate(copies.original()[last:] if scattered else ()):
            papers[at]["references"] = [graph.own(id_, at) for id_ in old["references"]]
        graph.run("load", str(copies.write(folder / f"{papers[0]['id'][:7]}.jsonl", papers)))

    def add_to_nothing(_: Graph, turn: int) -> None:
        add(Graph(1, str(folder / f"empty-{turn}.db")), turn, scattered=False)

    if "://" not in graphs[0].database:
        compare(f"add {ADDED:,} to an empty graph", graphs[:1], add_to_nothing, ADDITIONS)
    compare(f"add {ADDED:,} that cite new papers", graphs, partial(add, scattered=False), ADDITIONS)
    compare(f"add {ADDED:,} that cite every copy", graphs, partial(add, scattered=True), ADDITIONS)
    compare("search after that", graphs, lambda g, _: g.run("search", RARE), 1)


def compare(
    name: str, graphs: Sequence[Graph], work: Callable[[Graph, int], object], turns: int
) -> None:
    times: list[list[float]] = [[] for _ in graphs]
    for turn in range(turns):
        for graph, its in zip(graphs, times, strict=True):
            start = time.perf_counter()
            work(graph, turn)
            its.append(time.perf_counter() - start)
    timings(name, [statistics.median(its) for its in times])


def timings(name: str, seconds: Sequence[float]) -> None:
    cells = [f"{each:.2f} s" if each >= 0.2 else f"{1000 * each:.1f} ms" for each in seconds]
    row(name, [*cells, f"{seconds[-1] / seconds[0]:.2f}x"] if len(cells) > 1 else cells)


def row(name: str, cells: Sequence[str]) -> None:
    print(f"{name:34}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
