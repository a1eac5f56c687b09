"""Running the MRT authors' package, mrtframework 0.2.1, in an environment of its own."""

import argparse
import json
import shlex
import subprocess
from pathlib import Path


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--peer",
        metavar="COMMAND",
        help="Runs the authors' package. Given CORPUS QUERIES FOLDER, it writes a roadmap a query "
        "in their format, and timings.json: {query: {stage: seconds} or {'failed': why}}.",
    )


def run(command: str, corpus: Path, queries: Path, folder: Path) -> None:
    subprocess.run([*shlex.split(command), corpus, queries, folder], check=True)


def seconds(folder: Path) -> list[float]:
    """Of each roadmap that it finished, with its model loaded and the corpus in memory."""
    timings = json.loads((folder / "timings.json").read_text())
    return [sum(stages.values()) for stages in timings.values() if "failed" not in stages]


def roadmaps(folder: Path) -> dict[str, dict]:
    """The files in their format, by query."""
    files = (path for path in folder.glob("*.json") if path.name != "timings.json")
    return {each["root"]["paper_id"]: each for each in (json.loads(f.read_text()) for f in files)}
