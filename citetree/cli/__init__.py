"""The command line: it parses, calls the library, and formats."""

from citetree.cli.program import main

__all__ = ["main"]
