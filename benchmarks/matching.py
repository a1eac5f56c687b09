"""Whether matching scans: one export, loaded into an empty graph and into a large one.

    python -m benchmarks.matching [--papers 100000] [EXPORT ...]

The default exports are the two on bit-patterned media, under $CITETREE_DATA.
"""

import argparse
import compileall
import json
import os
import random
import shutil
import string
import tempfile
from pathlib import Path

import citetree
from benchmarks import machine
from benchmarks.end_to_end import report, run

NETWORKS = Path(os.environ.get("CITETREE_DATA", "../shared"), "exports", "networks")
REFERENCES_A_PAPER = 10
RUNS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exports", nargs="*", type=Path, default=sorted(NETWORKS.glob("*")))
    parser.add_argument("--papers", type=int, default=100_000)
    options = parser.parse_args()
    compileall.compile_dir(Path(citetree.__file__).parent, quiet=1)

    print(machine.described())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write_corpus(folder / "corpus.jsonl", options.papers)
        large = folder / "large.db"
        built = run("load", str(folder / "corpus.jsonl"), "--db", str(large))
        report(f"{options.papers:,} made-up papers", [built])
        for export in options.exports:
            into_empty, into_large = [], []
            # In turns, so that a busy minute weighs on both.
            for _ in range(RUNS):
                with tempfile.TemporaryDirectory() as scratch:
                    into_empty.append(run("load", str(export), "--db", f"{scratch}/empty.db"))
                    copy = shutil.copy(large, scratch)
                    os.sync()
                    into_large.append(run("load", str(export), "--db", copy))
            print(export.name)
            ratio = report("  into the large graph", into_large)
            ratio /= report("  into an empty one", into_empty)
            print(f"  {ratio:.2f} times as long")


def _write_corpus(path: Path, papers: int) -> None:
    """Every paper has all that matching looks at, so each index is as full as it can be."""
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(20_000)]
    with path.open("w", encoding="utf-8") as file:
        for number in range(papers):
            cited = chance.sample(range(number), min(number, REFERENCES_A_PAPER))
            paper = {
                "doi": f"10.5555/{number}",
                "title": " ".join(chance.choices(words, k=9)),
                "abstract": " ".join(chance.choices(words, k=100)),
                "authors": [f"{word.title()}, A." for word in chance.choices(words, k=3)],
                "year": 1980 + 45 * number // papers,
                "volume": chance.randint(1, 120),
                "pages": chance.randint(1, 5000),
                "references": [f"10.5555/{each}" for each in cited],
            }
            file.write(json.dumps(paper) + "\n")


if __name__ == "__main__":
    main()
