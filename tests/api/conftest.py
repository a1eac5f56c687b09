from contextlib import ExitStack, closing

import pytest

from citetree.api.access import Access
from citetree.api.app import create_app
from citetree.library.service.service import Service
from tests.support.serving import Client


@pytest.fixture(autouse=True)
def _own_queue(monkeypatch, tmp_path):
    """The jobs of a Neo4j are kept in the user's cache folder."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def start():
    with ExitStack() as started:

        def start(database, **access):
            service = Service(database, read_only=access.get("public", False))
            return Client(create_app(started.enter_context(closing(service)), Access(**access)))

        yield start


@pytest.fixture
def api(database, start):
    return start(database)
