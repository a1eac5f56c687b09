"""A drift's peak memory on a tenth of the ACL Anthology and on all of it, as whole processes.

    python -m benchmarks.drift_memory [--keep FOLDER]

Encoding takes half an hour on two cores. A kept folder spares the next run that, and the loads.
"""

import argparse
import gzip
import random
import shutil
import tempfile
from pathlib import Path

from benchmarks import machine
from benchmarks.corpora import DATA
from benchmarks.end_to_end import report, run

CORPUS = DATA / "acl-anthology" / "papers.jsonl.gz"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="Where to keep the databases and their caches.")
    kept = parser.parse_args().keep
    print(machine.described())
    with tempfile.TemporaryDirectory() as temporary:
        folder = kept or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        write_a_tenth(folder / "tenth.jsonl")
        tenth = peak(folder / "tenth.jsonl", folder / "tenth")
        whole = peak(CORPUS, folder / "all")
    print(f"All of it takes {whole / tenth:.2f}x the memory of a tenth.")


def write_a_tenth(path: Path) -> None:
    """Line by line: a child's peak memory is never reported as less than this process's."""
    with gzip.open(CORPUS) as lines, path.open("wb") as file:
        count = sum(1 for _ in lines)
        chosen = set(random.Random(0).sample(range(count), count // 10))
        lines.seek(0)
        file.writelines(line for number, line in enumerate(lines) if number in chosen)


def peak(corpus: Path, folder: Path) -> float:
    """Each drift starts from a copy of the graph as it was loaded, so it has none to replace."""
    loaded, database = folder / "loaded.db", folder / "graph.db"
    if not loaded.exists():
        database.unlink(missing_ok=True)
        run("load", str(corpus), "--db", str(database))
        database.rename(loaded)
    shutil.copy(loaded, database)
    measure = run("drift", "--db", str(database), "-o", str(folder / "drift.txt"))
    report(f"drift, {folder.name}", [measure])
    return measure[1]


if __name__ == "__main__":
    main()
