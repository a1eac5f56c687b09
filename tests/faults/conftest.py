import shutil
from pathlib import Path

import pytest

import citetree
from tests.support.helpers import three_topics, write_jsonl


@pytest.fixture(scope="session")
def _original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    library = citetree.open(folder / "graph.db")
    library.load(write_jsonl(folder / "topics.jsonl", three_topics()))
    library.roadmap("q", model="none", offline=True)
    return folder


@pytest.fixture
def graph(_original, tmp_path):
    """An embedded database in a folder of its own, with 25 papers, a roadmap and a warm cache."""
    return Path(shutil.copytree(_original, tmp_path / "home"), "graph.db")
