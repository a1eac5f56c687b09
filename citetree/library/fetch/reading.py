"""Reading a graph that a fetch may not have created yet."""

from collections.abc import Callable
from typing import TypeVar

from citetree.schema.errors import NoGraphError
from citetree.store.connection import Connection
from citetree.store.session import Session

Found = TypeVar("Found")


def read_if_there(connection: Connection, read: Callable[[Session], Found]) -> Found | None:
    try:
        with connection.read() as session:
            return read(session)
    except NoGraphError:
        return None
