"""`citetree evaluate`: the papers' experiments, a subcommand each."""

from typing import Annotated

import typer

import citetree
from citetree.cli import corpus_options as corpus
from citetree.cli import output
from citetree.cli.options import AsTable, Database, Within, about
from citetree.schema.drift_settings import LdaSettings

_DEFAULT = LdaSettings()

app = typer.Typer(no_args_is_help=True, help="Run an experiment or a baseline of the papers.")


@app.command()
def lda(
    context: typer.Context,
    format: AsTable = "table",
    top: Annotated[int, typer.Option(min=1, help="How many topics to show.")] = 10,
    periods: corpus.Periods = _DEFAULT.periods,
    compare: corpus.Compare = None,
    collection: Within = None,
    venue: corpus.Venues = None,
    years: corpus.Years = None,
    search: corpus.Search = None,
    sample: corpus.Sample = None,
    text: corpus.Text = _DEFAULT.text,
    min_count: corpus.MinCount = None,
    synonyms: corpus.Synonyms = None,
    stop_words: corpus.StopWords = None,
    include: corpus.Include = None,
    seed: corpus.Seed = _DEFAULT.seed,
    topics: Annotated[int, about("How many topics to fit.")] = _DEFAULT.topics,
    passes: Annotated[int, about("Passes through the papers.")] = _DEFAULT.passes,
    min_documents: Annotated[int, about("The fewest papers with a word.")] = _DEFAULT.min_documents,
    db: Database = None,
) -> None:
    """Drift's baseline: the LDA topics that gained most between two periods."""
    settings = corpus.settings_in(context, LdaSettings)
    with citetree.open(db) as library, output.stage_bar() as progress:
        rows = library.evaluate("lda", progress=progress, **settings)
    output.print_rows(rows.columns, rows[:top], format)
