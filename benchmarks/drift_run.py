"""A drift of NeurIPS as a whole process: with nothing encoded, and again with another option.

python -m benchmarks.drift_run REPORT.txt
"""

import argparse
import tempfile

from benchmarks import machine
from benchmarks.corpora import DATA
from benchmarks.end_to_end import report, run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", help="Where the first run writes its result.")
    path = parser.parse_args().report
    print(machine.described())
    with tempfile.TemporaryDirectory() as folder:
        db = ["--db", f"{folder}/graph.db"]
        drift = ["drift", "--periods", "1987-1999,2017-2021", *db]
        report("load", [run("load", str(DATA / "neurips" / "papers.jsonl.gz"), *db)])
        report("first drift", [run(*drift, "-o", path)])
        report("second drift, other option", [run(*drift, "--rank", "excess")])


if __name__ == "__main__":
    main()
