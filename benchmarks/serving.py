"""Look-ups by 16 clients at once: on an idle server, and while it runs a job.

    python -m benchmarks.serving [--db URL]

The corpus is hep-th. The clients share the machine with the server, and never pause.
"""

import argparse
import http.client
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import requests

import citetree
from benchmarks import machine
from benchmarks.corpora import DATA

CLIENTS, ROADMAPS, IDLE_SECONDS = 16, 20, 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", help="An empty database; by default a temporary file.")
    with tempfile.TemporaryDirectory() as folder:
        database = parser.parse_args().db or f"{folder}/graph.db"
        paths = prepared(database)
        command = [sys.executable, "-m", "citetree", "serve", "--db", database, "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://(\S+)", server.stderr.readline())[1]
                measure(address, paths, psutil.Process(server.pid))
            finally:
                server.terminate()


def prepared(database: str) -> dict[str, list[str]]:
    with citetree.open(database) as library:
        library.load(DATA / "hepth" / "papers.jsonl.gz")
        queries = (DATA / "hepth" / "queries.txt").read_text().split()[:ROADMAPS]
        built = [roadmap for _, roadmap in library.roadmap_each(queries, offline=True)]
        papers = library.cypher("MATCH (p:Paper) RETURN p.id AS id")
    return {
        "paper": [f"/api/v1/papers/{row['id']}" for row in papers],
        "roadmap": [f"/api/v1/roadmaps/{roadmap.id}" for roadmap in built],
    }


def measure(address: str, paths: dict[str, list[str]], server: psutil.Process) -> None:
    def post(path: str, **options: object) -> Callable[[], bool]:
        url = requests.post(f"http://{address}/api/v1/{path}", **options).json()["url"]

        def has_ended() -> bool:
            job = requests.get(f"http://{address}{url}").json()
            if job["error"]:
                sys.exit(job["error"])
            return bool(job["finished"])

        return has_ended

    print(machine.described())
    until = time.monotonic() + IDLE_SECONDS
    report("no job", address, paths, server, lambda: time.monotonic() > until)
    upload = {"file": (DATA / "vis" / "papers.jsonl.gz").read_bytes()}
    report("loading", address, paths, server, post("uploads", files=upload, data={"into": "vis"}))
    drift = {"collection": "vis", "sample": 40}
    report("a drift", address, paths, server, post("drifts", json=drift))


def report(
    name: str,
    address: str,
    paths: dict[str, list[str]],
    server: psutil.Process,
    has_ended: Callable[[], bool],
) -> None:
    times: defaultdict[str, list[float]] = defaultdict(list)
    errors, running = [], True

    def client(seed: int) -> None:
        chance, connection = random.Random(seed), http.client.HTTPConnection(address)
        while running:
            kind, start = chance.choice(list(paths)), time.perf_counter()
            connection.request("GET", chance.choice(paths[kind]))
            response = connection.getresponse()
            response.read()
            times[kind].append(1000 * (time.perf_counter() - start))
            errors.extend([response.status] * (response.status != 200))

    began, own, with_children = time.monotonic(), 0, 0
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(client, seed) for seed in range(CLIENTS)]
        try:
            while not has_ended():
                sizes = [resident(each) for each in (server, *server.children())]
                own, with_children = max(own, sizes[0]), max(with_children, sum(sizes))
                time.sleep(0.25)
        finally:
            running = False
    for each in clients:
        each.result()
    seconds = time.monotonic() - began
    rate = sum(map(len, times.values())) / seconds
    print(
        f"{name}: {seconds:.0f} s, {rate:.0f} requests a second, "
        f"{len(errors)} errors, {own / 1e6:.0f} MB, or {with_children / 1e6:.0f} MB with the job"
    )
    for kind in paths:
        median, high, worst = np.percentile(times[kind], [50, 95, 100])
        print(f"  {kind:8} median {median:4.0f} ms   p95 {high:4.0f} ms   worst {worst:5.0f} ms")


def resident(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.NoSuchProcess:
        return 0


if __name__ == "__main__":
    main()
