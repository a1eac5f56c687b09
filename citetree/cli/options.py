"""Options that several commands take."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from citetree.render.formats import RoadmapFormat

TableFormat = Literal["table", "text", "json", "csv"]


def about(help: str) -> Any:
    return typer.Option(help=help)


Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH|URL",
        help="A file, or a neo4j:// or bolt:// URL.  [default: $CITETREE_DB, else ./citetree.db]",
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Work on this Dask cluster, such as tcp://host:8786."),
]
AsTable = Annotated[TableFormat, typer.Option("--format", "-f", help="How to print the result.")]
AsRoadmap = Annotated[
    RoadmapFormat | None,
    typer.Option("--format", "-f", help="[default: text, or what the output file's name says]"),
]
Top = Annotated[
    int | None,
    typer.Option(
        min=1, help="The papers of a reading plan.  [default: 10; all for bibtex, ris, csv]"
    ),
]
Missed = Annotated[
    bool, typer.Option("--missed", help="In place of a plan: what a set may have missed.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
]
Within = Annotated[
    str | None, typer.Option("--collection", metavar="NAME", help="Keep to this collection.")
]
Comentions = Annotated[bool, typer.Option(help="Use which works a text cites together.")]
