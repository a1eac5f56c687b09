"""The commands that load, look at and remove data."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import citetree
from citetree.cli import output
from citetree.cli.options import AsTable, Database, Output
from citetree.render.text import counted
from citetree.schema.errors import InputError
from citetree.schema.paper import DEFAULT_COLLECTION
from citetree.schema.reports import Listed, PaperDetails, Problem, SearchHit

_MAX_WARNINGS_SHOWN = 10
_LOAD_COUNTS = ("read", "added", "merged", "skipped", "citations")


def load(
    paths: Annotated[list[Path], typer.Argument(help="JSON Lines files, plain or gzipped.")],
    into: Annotated[str, typer.Option(help="The collection to add them to.")] = DEFAULT_COLLECTION,
    format: AsTable = "table",
    db: Database = None,
) -> None:
    """Load papers and their citations."""
    with citetree.open(db) as library, output.progress_bar("Loading") as progress:
        report = library.load(paths, into=into, progress=progress)
    for skip in report.skips:
        output.note(f"Skipped {skip}")
    _warn(report.warnings)
    values = asdict(report) if format == "json" else {n: getattr(report, n) for n in _LOAD_COUNTS}
    output.print_values(values, format)


def info(format: AsTable = "table", db: Database = None) -> None:
    """Count what the graph holds."""
    with citetree.open(db) as library:
        output.print_values(asdict(library.info()), format)


def search(
    text: Annotated[list[str], typer.Argument(help="Words of a title or of authors' names.")],
    limit: Annotated[int, typer.Option(help="The most papers to list.")] = 20,
    format: AsTable = "table",
    db: Database = None,
) -> None:
    """Find papers."""
    with citetree.open(db) as library:
        hits = library.search(" ".join(text), limit=limit)
    if not hits:
        output.note("No paper has all of those words in its title and authors. Try fewer.")
    output.print_rows([field.name for field in fields(SearchHit)], [*map(asdict, hits)], format)


def show(
    paper: Annotated[
        str, typer.Argument(help="An id, DOI, arXiv id, URL or title; or a roadmap's id.")
    ],
    format: Annotated[
        Literal["table", "text", "json", "csv", "mrt", "svg"] | None,
        typer.Option("--format", "-f", help="csv is for a paper; mrt and svg for a roadmap."),
    ] = None,
    path: Output = None,
    db: Database = None,
) -> None:
    """Show a paper, or a stored roadmap."""
    with citetree.open(db) as library:
        shown = library.show(paper)
    if isinstance(shown, PaperDetails):
        if path or format == "mrt" or format == "svg":
            raise InputError(
                f"That output is for roadmaps. Run `citetree roadmap {paper}` for one."
            )
        _print_paper(shown, format or "table")
    elif format == "csv":
        raise InputError("A roadmap's formats are text, json, mrt and svg.")
    else:
        output.print_roadmap(shown, "text" if format == "table" else format, path)


def list_(format: AsTable = "table", db: Database = None) -> None:
    """List the collections and the stored roadmaps."""
    with citetree.open(db) as library:
        rows = [asdict(item) for item in library.list()]
    columns = [field.name for field in fields(Listed)]
    if format in ("table", "text"):
        columns = ["kind", "id", "papers", "title", "built"]
        for row in rows:
            row["title"] = row["title"] or row["paper"]
            row["built"] = (row["created"] or "")[:10] + (" (stale)" if row["stale"] else "")
    output.print_rows(columns, rows, format)


def remove(
    names: Annotated[
        list[str], typer.Argument(help="Roadmaps' ids, collections' names or papers' ids.")
    ],
    format: AsTable = "table",
    db: Database = None,
) -> None:
    """Remove roadmaps, collections or papers.

    A collection takes along the papers that are in no other, and a paper its own roadmaps.
    A removed paper that is still cited stays as a stub.
    """
    with citetree.open(db) as library, output.progress_bar("Removing"):
        removal = library.remove(*names)
    output.print_values(asdict(removal), format)


def cypher(
    query: Annotated[str, typer.Argument(help="One Cypher statement.")],
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="K=V", help="A value for $K: JSON if V is JSON, otherwise text."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow it to change the graph.")] = False,
    format: AsTable = "table",
    db: Database = None,
) -> None:
    """Run a Cypher statement."""
    parameters = dict(map(_parameter, param or ()))
    with citetree.open(db) as library:
        rows = library.cypher(query, parameters, write=write)
    output.print_rows(rows.columns, rows, format)


def _parameter(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not equals or not name:
        raise InputError(f"Write --param as NAME=VALUE, not '{given}'.")
    try:
        return name, json.loads(value, parse_constant=str)
    except (ValueError, RecursionError):
        return name, value


def _print_paper(details: PaperDetails, format: Literal["table", "text", "json", "csv"]) -> None:
    if format in ("table", "text"):
        from citetree.render import terminal

        output.display(terminal.paper(details))
        return
    values = asdict(details)
    values["references"] = [reference.id for reference in details.references]
    output.print_values(values.pop("paper") | values, format)


def _warn(problems: Sequence[Problem]) -> None:
    for problem in problems[:_MAX_WARNINGS_SHOWN]:
        output.note(f"Warning: {problem}")
    if (more := len(problems) - _MAX_WARNINGS_SHOWN) > 0:
        output.note(f"... and {counted(more, 'more warning')}; --format json lists them all.")
