"""Brings a graph of an older format up to date, one version a transaction."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from citetree.schema.errors import DatabaseError
from citetree.store import marker
from citetree.store.session import Session

if TYPE_CHECKING:
    from citetree.store.connection import Connection

log = logging.getLogger(__name__)

# STEPS[n] turns format n into n + 1. Format 1 is the first, and new graphs start at the newest.
STEPS: dict[int, Callable[[Session], None]] = {}


def step(connection: "Connection", version: int) -> None:
    """Runs one step. If it fails, the graph stays whole at the older version."""
    if version not in STEPS:
        raise DatabaseError(
            f"{connection.name} says it has format {version}, which no citetree wrote. "
            "Name another database with --db."
        )
    with connection.transaction(write=True) as session:
        # Another process may have had its turn first.
        if marker.version(session, as_writer=True) == version:
            log.info("Upgrading %s to format %d", connection.name, version + 1)
            STEPS[version](session)
            marker.set_version(session, version + 1)
