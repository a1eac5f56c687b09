"""A few of the trials that benchmarks/faults.py runs by the dozen."""

import pytest

from tests.support import kills, neo4j_server, operations, outage
from tests.support.helpers import unavailable


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    return operations.Stage(tmp_path_factory.mktemp("stage"))


@pytest.mark.parametrize(
    ("name", "seed"), [("first load", 0), ("load", 1), ("roadmap", 2), ("drift", 2), ("job", 1)]
)
def test_a_kill_inside_a_write_loses_nothing_and_leaves_no_half(stage, name, seed, tmp_path):
    # On a busy machine the write can end before the signal arrives.
    for again in range(5):
        outcome = kills.trial(stage, name, seed + again * len(kills.STEPS), tmp_path / "trial")
        assert outcome.problem is None
        if outcome.landed != kills.OUTSIDE:
            return
    pytest.fail("no kill landed inside a write")


@pytest.mark.slow
def test_neo4j_is_killed_under_four_writes_and_a_server_goes_on(stage, monkeypatch):
    if program := neo4j_server.missing_program():
        unavailable(f"Neo4j needs {program}, which is not installed")
    with outage.stoppable() as neo:
        monkeypatch.setenv("NEO4J_USERNAME", neo.server.user)
        monkeypatch.setenv("NEO4J_PASSWORD", neo.server.password)
        monkeypatch.delenv("NEO4J_DATABASE", raising=False)
        said = outage.trial(stage, neo, seed=0)
    assert all("Once Neo4j is back, run this again" in message for message in said.values())
