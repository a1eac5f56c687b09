"""Whether the embedded file stops growing under small writes, and its size after compaction.

    python -m benchmarks.small_writes [CORPUS PAPER] [--writes 1000]

The default is the bundled sample. In turn, a write loads a new version of one of 20 papers,
builds the roadmap again, or likes one of its papers (or takes the like back). So the graph itself
stays about the same size.
"""

import argparse
import itertools
import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import citetree
from benchmarks import machine

SAMPLE = Path(citetree.__file__).parent / "sample" / "bert.jsonl"
EDITED = 20
# Over the second half of the writes.
MOST_GROWTH = 0.05


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", default=str(SAMPLE))
    parser.add_argument("paper", nargs="?", default="devlin2018bert")
    parser.add_argument("--writes", type=int, default=1000)
    options = parser.parse_args()

    print(machine.described())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "graph.db")
        library = citetree.open(path)
        library.load(options.corpus)
        sizes = [path.stat().st_size / 1e6]
        each_write = writes(library, options.paper, Path(folder))
        for number in range(options.writes):
            next(each_write)
            sizes.append(path.stat().st_size / 1e6)
            if (number + 1) % max(1, options.writes // 20) == 0:
                print(f"{number + 1:6} writes {sizes[-1]:8.1f} MB", flush=True)
        library.backup(Path(folder, "backup.zip"))
        library.restore(Path(folder, "backup.zip"), replace=True)
        compacted = path.stat().st_size / 1e6
    growth = max(sizes) / max(sizes[: len(sizes) // 2 + 1]) - 1
    verdict = "has stopped growing" if growth <= MOST_GROWTH else "IS STILL GROWING"
    print(f"{sizes[0]:.1f} MB at first, {max(sizes):.1f} MB at most, {compacted:.1f} MB compacted.")
    print(f"The second half of the writes added {growth:.1%}: the file {verdict}.")


def writes(library: citetree.Library, query: str, folder: Path) -> Iterator[None]:
    """Yields after each."""
    chance = random.Random(0)
    for number in itertools.count():
        roadmap = library.roadmap(query, model="none", papers=30, offline=True)
        yield
        ids = sorted(entry.id for entry in roadmap.entries())
        paper = {
            "id": f"new-{number % EDITED}",
            "title": f"Study {chance.randbytes(8).hex()}",
            "abstract": " ".join(chance.randbytes(3).hex() for _ in range(150)),
            "year": 2030,
            "references": chance.sample(ids, min(10, len(ids))),
        }
        (folder / f"{number % EDITED}.jsonl").write_text(json.dumps(paper))
        library.load(folder / f"{number % EDITED}.jsonl")
        yield
        liked = roadmap.marked("like")
        if len(liked) > len(ids) // 2:
            library.undo(roadmap)
        else:
            library.like(roadmap, chance.choice([id_ for id_ in ids if id_ not in liked]))
        yield


if __name__ == "__main__":
    main()
