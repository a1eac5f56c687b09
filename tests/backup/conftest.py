import lzma
from pathlib import Path

import pytest

from tests.backup.freeze import FROZEN

BACKUP = FROZEN / "format-1" / "backup.zip"


def thawed(folder, database):
    Path(database).write_bytes(lzma.decompress((folder / "graph.db.xz").read_bytes()))
    return database


@pytest.fixture
def full(embedded):
    """An embedded graph with nodes and relationships of every kind."""
    return thawed(BACKUP.parent, embedded)
