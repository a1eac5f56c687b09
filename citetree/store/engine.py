"""Whether the embedded database's engine is installed. It has no wheel for some platforms."""

from importlib.util import find_spec

from citetree.schema.errors import DatabaseError


def require() -> None:
    if not find_spec("ladybug"):
        raise DatabaseError(
            "The embedded database (ladybug) is not installed. It exists for Python 3.11 to 3.14 "
            "on 64-bit Linux and Windows, and on macOS 15 or later.\n"
            "Start Neo4j (see docs/install.md in citetree's folder), and name it: "
            "--db neo4j://localhost:7687"
        )
