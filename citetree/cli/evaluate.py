"""`citetree evaluate`: the papers' experiments, a subcommand each."""

from pathlib import Path
from typing import Annotated

import typer

import citetree
from citetree.cli import corpus_options as corpus
from citetree.cli import output
from citetree.cli.options import AsTable, Database, Within, about
from citetree.library.queries import read_queries
from citetree.schema.drift_settings import LdaSettings
from citetree.schema.evaluation import EXPERIMENTS, EvaluationSettings
from citetree.schema.settings import RoadmapSettings, Selection

_DEFAULT = LdaSettings()
_ROADMAP = RoadmapSettings()
_OWN = EvaluationSettings()

app = typer.Typer(no_args_is_help=True, help="Run an experiment or a baseline of the papers.")


def _experiment(
    context: typer.Context,
    paper: Annotated[
        list[str] | None, typer.Argument(help="The queries.  [default: some from the graph]")
    ] = None,
    each: Annotated[Path | None, about("A file of queries, one a line.")] = None,
    sample: Annotated[int, about("How many queries to draw, if none is named.")] = _OWN.sample,
    influence: Annotated[Path | None, about("For importance: a CSV of citing,cited,label.")] = None,
    simulate: Annotated[
        int, about("For recommendations: this many simulated readers, in place of clicks.")
    ] = _OWN.simulate,
    papers: Annotated[int, about("Papers in each roadmap.")] = _ROADMAP.papers,
    tracks: Annotated[int, about("Tracks in each roadmap.")] = _ROADMAP.tracks,
    labels: Annotated[int, about("Labels for each track.")] = _ROADMAP.labels,
    select: Annotated[Selection, about("What ranks the candidates.")] = _ROADMAP.select,
    model: Annotated[str, about("The encoder, or 'none' for TF-IDF alone.")] = _ROADMAP.model,
    seed: corpus.Seed = _ROADMAP.seed,
    collection: Within = None,
    format: AsTable = "table",
    db: Database = None,
) -> None:
    passed_on = context.params.keys() - {"paper", "each", "format", "db"}
    options = {name: context.params[name] for name in passed_on}
    queries = [*(paper or ()), *(read_queries(each) if each else ())]
    with (
        citetree.open(db or context.find_root().params["db"]) as library,
        output.stage_bar() as bar,
    ):
        rows = library.evaluate(str(context.info_name), queries=queries, progress=bar, **options)
    output.print_rows(rows.columns, rows, format)


for _name, _help in {"all": "Tables 3 to 8 of the MRT paper.", **EXPERIMENTS}.items():
    app.command(_name, help=_help)(_experiment)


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
