"""`embed`, what uses it, and a roadmap of 2,000 papers, each as a whole process on hep-th.

python -m benchmarks.whole_graph [--model none] [--db PATH]
"""

import argparse
import tempfile

from benchmarks import machine
from benchmarks.end_to_end import HEPTH, report, run
from citetree.schema.settings import DEFAULT_MODEL

# A review, whose ancestry is large.
PAPER = "hep-th/0110055"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--db", help="A database to keep, and with it the text vectors.")
    options = parser.parse_args()
    print(machine.described())
    with tempfile.TemporaryDirectory() as folder:
        db, model = ["--db", options.db or f"{folder}/graph.db"], ["--model", options.model]
        roadmap = ["roadmap", PAPER, "--papers", "2000", "--offline", *model]
        run("load", str(HEPTH), *db)
        report("first embed", [run("embed", *model, *db)])
        run(*roadmap, *db)
        for name, command in {
            "embed again": ["embed", *model],
            "similar": ["similar", PAPER],
            "search --meaning": ["search", "--meaning", "counting a black hole's states"],
            "roadmap of 2,000 papers": roadmap,
        }.items():
            report(name, [run(*command, *db) for _ in range(3)])


if __name__ == "__main__":
    main()
