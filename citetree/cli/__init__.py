"""The command line: it parses, calls the library, and formats."""

from citetree.cli.app import main

__all__ = ["main"]
