"""The command that brings papers from OpenAlex and Semantic Scholar."""

from dataclasses import asdict
from typing import Annotated

import typer

import citetree
from citetree.cli import output
from citetree.cli.options import AsTable, Database
from citetree.schema.fetching import Service


def fetch(
    papers: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PAPER]...", help="DOIs, arXiv ids, PMIDs, URLs, ids or titles."),
    ] = None,
    service: Annotated[
        Service, typer.Option(help="Whom to ask first; s2 is Semantic Scholar.")
    ] = "openalex",
    missing: Annotated[
        bool,
        typer.Option("--missing", help="Fill stubs, and absent abstracts and reference lists."),
    ] = False,
    citing: Annotated[
        bool, typer.Option("--citing", help="Bring the works that cite PAPER, not its ancestors.")
    ] = False,
    for_paper: Annotated[
        str | None,
        typer.Option("--for", metavar="PAPER", help="With --missing: only in its ancestry."),
    ] = None,
    collection: Annotated[
        str | None, typer.Option(help="With --missing: only its papers and what they cite.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(help="The most ancestors, citing works or gaps to ask for.")
    ] = None,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Ask again for what has arrived before.")
    ] = False,
    into: Annotated[str | None, typer.Option(help="A collection for the papers named.")] = None,
    format: AsTable = "table",
    db: Database = None,
) -> None:
    """Fetch papers and two orders of their references.

    They come from OpenAlex and Semantic Scholar. Keys are optional: OPENALEX_API_KEY, S2_API_KEY.
    """
    with citetree.open(db) as library, output.progress_bar("Fetching") as progress:
        report = library.fetch(
            *(papers or ()),
            progress=progress,
            service=service,
            missing=missing,
            citing=citing,
            for_paper=for_paper,
            collection=collection,
            limit=limit,
            refresh=refresh,
            into=into,
        )
    values = asdict(report)
    if format != "json":
        values = {name: value for name, value in values.items() if value != []}
    output.print_values(values, format)
    if report.not_found:
        raise typer.Exit(1)
