"""`citetree embed` and `citetree similar`."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Annotated

import typer

import citetree
from citetree.cli import output
from citetree.cli.options import AsTable, Database, Scheduler, TableFormat, Within, about
from citetree.schema.embedding import EmbedSettings, SimilarHit
from citetree.schema.reports import SearchHit
from citetree.schema.settings import Device

_DEFAULT = EmbedSettings()


def embed(
    model: Annotated[
        str, about("A sentence-transformers model or folder, or 'none' for TF-IDF alone.")
    ] = _DEFAULT.model,
    dimensions: Annotated[int, about("The vectors' length.")] = _DEFAULT.dimensions,
    device: Annotated[Device, about("Where to encode and propagate.")] = "auto",
    scheduler: Scheduler = None,
    format: AsTable = "table",
    db: Database = None,
) -> None:
    """Give every paper a vector, for `similar` and `search --meaning`.

    It resumes if it is stopped. Run it again after a load: only new texts are encoded.
    """
    with citetree.open(db) as library, output.stage_bar() as progress:
        report = library.embed(
            model=model,
            dimensions=dimensions,
            device=device,
            scheduler=scheduler,
            progress=progress,
        )
    output.print_values(asdict(report), format)


def similar(
    paper: Annotated[str, typer.Argument(help="An id, DOI, arXiv id, URL or title.")],
    limit: Annotated[int, about("The most papers to list.")] = 20,
    collection: Within = None,
    stubs: Annotated[
        bool, typer.Option("--stubs", help="Also list works known only from reference lists.")
    ] = False,
    format: AsTable = "table",
    db: Database = None,
) -> None:
    """List the papers most like one, by text and citations. Run `embed` first."""
    with citetree.open(db) as library:
        hits = library.similar(paper, limit=limit, collection=collection, stubs=stubs)
    if not hits:
        output.note("No paper is like it." + ("" if stubs else " --stubs lists stubs too."))
    print_similar(hits, format)


def print_similar(hits: Sequence[SearchHit], format: TableFormat) -> None:
    columns = [field.name for field in fields(SimilarHit)]
    if format in ("table", "text"):
        columns = ["similarity", "id", "year", "title", "times_cited"]
    output.print_rows(columns, [*map(asdict, hits)], format)
