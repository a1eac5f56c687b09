"""Several processes on one database, and processes that die."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ladybug
import pytest

import citetree
from citetree.schema.graph import PAPER
from citetree.store.connection import connect
from tests.support.helpers import COMMAND, SAMPLE, cli, paper, unavailable, write_jsonl

COMMIT_THEN_DIE = """
import os, sys
from citetree.schema.graph import PAPER
from citetree.store.connection import connect
from citetree.store.embedded_session import EmbeddedSession

run = EmbeddedSession.run

def dying(self, statement, **parameters):
    if statement == sys.argv[2]:
        os.kill(os.getpid(), 9)
    return run(self, statement, **parameters)

EmbeddedSession.run = dying
with connect(sys.argv[1]).write() as session:
    session.create_nodes(PAPER, [{"id": "late", "stub": False}])
"""


@pytest.fixture
def loaded(embedded):
    citetree.open(embedded).load(SAMPLE)
    return embedded


def test_processes_that_start_at_once_take_turns_and_all_finish(database, tmp_path):
    def load(part):
        papers = [paper(f"{part}-{n}", f"{(part + 1) % 3}-{n}", "common") for n in range(700)]
        cli("load", write_jsonl(tmp_path / f"{part}.jsonl", papers), "--db", database)

    with ThreadPoolExecutor() as pool:
        list(pool.map(load, range(3)))
    with citetree.open(database) as library:
        info = library.info()
    assert (info.papers, info.stubs, info.citations) == (2100, 1, 4200)


def test_a_reader_waits_for_a_writer_and_says_so(loaded):
    with connect(loaded).write() as session:
        session.create_nodes(PAPER, [{"id": "new", "stub": False}])
        arguments = [*COMMAND, "info", "--db", loaded]
        reader = subprocess.Popen(
            arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        assert "Waiting for another citetree process" in reader.stderr.readline()
    assert re.search(r"papers +101", reader.communicate(timeout=60)[0])


def test_readers_do_not_wait_for_each_other(loaded):
    with connect(loaded).read():
        assert cli("info", "--db", loaded).stderr == ""


def test_threads_share_one_library(loaded):
    library = citetree.open(loaded)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: library.roadmap("BERT", papers=n, model="none"), range(10, 14)))
    assert library.info().roadmaps == 4


@pytest.mark.parametrize(("killed_before", "papers"), [("COMMIT", 100), ("CHECKPOINT", 101)])
def test_a_kill_keeps_exactly_what_was_committed(loaded, killed_before, papers):
    killed = subprocess.run([sys.executable, "-c", COMMIT_THEN_DIE, loaded, killed_before])
    assert killed.returncode == -9
    assert citetree.open(loaded).info().papers == papers


def test_a_commit_is_flushed_to_the_disk(loaded):
    if not shutil.which("strace"):
        unavailable("strace is not installed")
    trace = ["strace", "-f", "-y", "-e", "trace=fsync,fdatasync"]
    script = [sys.executable, "-c", COMMIT_THEN_DIE, loaded, "CHECKPOINT"]
    calls = subprocess.run([*trace, *script], capture_output=True, text=True).stderr
    assert re.search(rf"sync\(\d+<{re.escape(loaded)}\.wal>", calls), calls


def test_a_file_that_only_a_writer_can_open_is_repaired_for_a_reader(loaded):
    # A checkpoint on a read-only database stops halfway, as a killed one does.
    with ladybug.Database(loaded, read_only=True) as database, pytest.raises(RuntimeError):
        ladybug.Connection(database).execute("CHECKPOINT")
    with pytest.raises(RuntimeError):
        ladybug.Database(loaded, read_only=True)
    assert citetree.open(loaded).info().papers == 100


def test_repeated_writes_stop_growing_the_file(loaded):
    def size_after(edits):
        for year in range(edits):
            with connect(loaded).write() as session:
                session.update_nodes(PAPER, [{"id": "devlin2018bert", "title": str(year)}])
        return Path(loaded).stat().st_size

    settled = size_after(8)
    assert size_after(24) < 1.2 * settled
