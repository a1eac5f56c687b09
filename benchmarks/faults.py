"""Kills citetree inside its writes, and Neo4j under them, and checks the graph afterwards.

python -m benchmarks.faults [--kills 20] [--stops 4]
"""

import argparse
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks import machine
from tests.support import kills, operations, outage


def kill_each(stage: operations.Stage, count: int) -> bool:
    places = [*kills.STEPS, kills.OUTSIDE]
    print(f"| Killed | {' | '.join(places)} | Right afterwards |")
    print("| --- " * (len(places) + 2) + "|")
    problems = []
    for name in operations.NAMES:
        outcomes = [kills.trial(stage, name, seed, stage.folder / "trial") for seed in range(count)]
        landed = Counter(outcome.landed for outcome in outcomes)
        wrong = [f"{name}, seed {seed}: {it}" for seed, it in enumerate(outcomes) if it.problem]
        counts = " | ".join(str(landed[place]) for place in places)
        print(f"| {name} | {counts} | {count - len(wrong)} of {count} |", flush=True)
        problems += wrong
    print(*problems, sep="\n")
    return not problems


def stop_neo4j(stage: operations.Stage, count: int) -> None:
    with outage.stoppable() as neo:
        os.environ.update(NEO4J_USERNAME=neo.server.user, NEO4J_PASSWORD=neo.server.password)
        os.environ.pop("NEO4J_DATABASE", None)
        for seed in range(count):
            said = outage.trial(stage, neo, seed)
            print(f"Stop {seed + 1} of Neo4j: the graph is right afterwards")
            for name, message in said.items():
                print(f"  {name}: {message.splitlines()[-2]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20, help="of each kind of write")
    parser.add_argument(
        "--stops", type=int, default=4, help="of Neo4j; with four, each write is once cut short"
    )
    options = parser.parse_args()
    print(machine.described())
    with tempfile.TemporaryDirectory() as folder:
        stage = operations.Stage(Path(folder))
        is_right = not options.kills or kill_each(stage, options.kills)
        if options.stops:
            stop_neo4j(stage, options.stops)
    sys.exit(not is_right)


if __name__ == "__main__":
    main()
