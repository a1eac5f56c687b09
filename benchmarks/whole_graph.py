"""`embed`, what uses it, and a roadmap of up to 2,000 papers, each as a whole process.

    python -m benchmarks.whole_graph [CORPUS PAPER] [--model none] [--db PATH]

The default is hep-th, and a review whose ancestry is large.
"""

import argparse
import tempfile

from benchmarks import machine
from benchmarks.end_to_end import HEPTH, report, run
from citetree.schema.settings import DEFAULT_MODEL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", default=str(HEPTH))
    parser.add_argument("paper", nargs="?", default="hep-th/0110055")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--db", help="A database to keep, and with it the text vectors.")
    options = parser.parse_args()
    print(machine.described())
    with tempfile.TemporaryDirectory() as folder:
        db, model = ["--db", options.db or f"{folder}/graph.db"], ["--model", options.model]
        roadmap = ["roadmap", options.paper, "--papers", "2000", "--offline", *model]
        run("load", options.corpus, *db)
        report("first embed", [run("embed", *model, *db)])
        run(*roadmap, *db)
        for name, command in {
            "embed again": ["embed", *model],
            "similar": ["similar", options.paper],
            "search --meaning": ["search", "--meaning", "counting a black hole's states"],
            "roadmap --papers 2000": roadmap,
        }.items():
            report(name, [run(*command, *db) for _ in range(3)])


if __name__ == "__main__":
    main()
