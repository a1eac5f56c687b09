"""What a released citetree stored, every later one reads."""

import json

import pytest

import citetree
from citetree.schema import graph
from citetree.store import migrations
from tests.backup.conftest import BACKUP, thawed
from tests.backup.freeze import FROZEN, shown
from tests.support.helpers import dump


@pytest.mark.parametrize("version", range(1, graph.FORMAT_VERSION + 1))
def test_a_frozen_database_and_its_backup_show_what_they_did(version, embedded, tmp_path):
    folder, restored = FROZEN / f"format-{version}", str(tmp_path / "restored.db")
    assert shown(thawed(folder, embedded)) == json.loads((folder / "shown.json").read_text())
    citetree.open(restored).restore(folder / "backup.zip")
    assert dump(restored) == dump(embedded)
    assert citetree.open(restored).check() == []


def test_an_older_backup_is_restored_in_its_own_model_and_then_upgraded(
    library, database, monkeypatch
):
    def step(session):
        if session.dialect == "ladybug":
            session.run("ALTER TABLE Click ADD device STRING")
        session.run("MATCH (c:Click) SET c.device = left(c.at, 4)")

    monkeypatch.setitem(migrations.STEPS, graph.FORMAT_VERSION, step)
    monkeypatch.setattr(graph, "FORMAT_VERSION", graph.FORMAT_VERSION + 1)
    monkeypatch.setitem(graph.CLICK.properties, "device", graph.Type.TEXT)
    library.restore(BACKUP)
    assert library.cypher("MATCH (c:Click) RETURN DISTINCT c.device AS it") == [{"it": "2020"}]
