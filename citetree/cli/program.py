"""Starting the `citetree` program, and how its errors and notes reach the user."""

import atexit
import gc
import io
import sys

from citetree.cli import output
from citetree.cli.app import app
from citetree.schema.errors import CitetreeError


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # A load keeps millions of small objects, which the collector would scan over and over.
    gc.set_threshold(100_000)
    # A last collection would only delay the exit, by a tenth of a second.
    atexit.register(gc.freeze)
    output.show_notes()
    try:
        app(prog_name="citetree")
    except CitetreeError as error:
        output.note(f"Error: {error}")
        sys.exit(1)
