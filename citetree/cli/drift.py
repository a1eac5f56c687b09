"""`citetree vocabulary`, `drift` and `term`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import citetree
from citetree.cli import corpus_options as corpus
from citetree.cli import output
from citetree.cli.options import Database, Output, Scheduler, Within, about
from citetree.render.drift import wording
from citetree.render.drift.formats import (
    DRIFT_SUFFIXES,
    PLAIN_SUFFIXES,
    TOP,
    DriftFormat,
    PlainFormat,
)
from citetree.render.formats import named_by
from citetree.schema.drift_settings import DriftSettings, Method, Ranking, VocabularySettings
from citetree.schema.settings import Device

if TYPE_CHECKING:
    from citetree import Drift

_DEFAULT = DriftSettings()
_FORMAT = "[default: text, or what the output file's name says]"


def vocabulary(
    context: typer.Context,
    format: Annotated[PlainFormat | None, typer.Option("--format", "-f", help=_FORMAT)] = None,
    path: Output = None,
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
    db: Database = None,
) -> None:
    """Find the terms, store them in the graph, and show which rose and fell. Needs no model."""
    format = format or (named_by(path, PLAIN_SUFFIXES) if path else "text")
    settings = corpus.settings_in(context, VocabularySettings)
    with citetree.open(db) as library, output.stage_bar() as progress:
        found = library.vocabulary(progress=progress, **settings)
    if path:
        found.save(path, format)
        output.note(f"Wrote {path}")
    elif format == "text":
        from citetree.render.drift import screen

        output.display(screen.vocabulary(found))
    else:
        sys.stdout.write(found.render(format))


def drift(
    context: typer.Context,
    format: Annotated[DriftFormat | None, typer.Option("--format", "-f", help=_FORMAT)] = None,
    path: Output = None,
    top: Annotated[int, typer.Option(min=1, help="How many clusters and terms to show.")] = TOP,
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
    method: Annotated[Method, about("'paper' tests nothing against chance.")] = _DEFAULT.method,
    model: Annotated[
        str, about("A Hugging Face encoder or folder, 'scibert' or 'distilbert'.")
    ] = _DEFAULT.model,
    layer: Annotated[int | None, about("The model's layer.  [default: the last]")] = None,
    fine_tune: Annotated[
        bool, typer.Option("--fine-tune", help="Train the model on the corpus first, and keep it.")
    ] = False,
    tune_steps: Annotated[int, about("Batches of 8 passages to train on.")] = _DEFAULT.tune_steps,
    min_papers: Annotated[
        int, about("The fewest papers of each compared period that use a measured term.")
    ] = _DEFAULT.min_papers,
    shuffles: Annotated[int, about("The fewest shuffles of a term's papers.")] = _DEFAULT.shuffles,
    fdr: Annotated[float, about("The share of false discoveries to allow.")] = _DEFAULT.fdr,
    min_size: Annotated[int, about("The fewest terms in a cluster.")] = _DEFAULT.min_size,
    max_terms: Annotated[int, about("Cluster at most so many terms.")] = _DEFAULT.max_terms,
    company: Annotated[
        float, about("How far sharing passages counts in clustering, beside moving alike.")
    ] = _DEFAULT.company,
    damping: Annotated[float, about("Affinity propagation's damping.")] = _DEFAULT.damping,
    rank: Annotated[
        Ranking, about("By earth mover's distance, or by what frequency does not explain.")
    ] = _DEFAULT.rank,
    device: Annotated[Device, about("Where to run the model.")] = "auto",
    scheduler: Scheduler = None,
    db: Database = None,
) -> None:
    """Measure how the papers' words changed meaning, store it in the graph, and show it."""
    # Before the work, so that a wrong file name costs nothing.
    format = format or (named_by(path, DRIFT_SUFFIXES) if path else "text")
    settings = corpus.settings_in(context, DriftSettings)
    with citetree.open(db) as library, output.stage_bar() as progress:
        measured = library.drift(device=device, scheduler=scheduler, progress=progress, **settings)
    print_drift(measured, format, path, top)


def term(
    word: Annotated[list[str], typer.Argument(help="A word or a phrase.")],
    drift: Annotated[
        str | None, typer.Option(metavar="ID", help="[default: the newest that has the term]")
    ] = None,
    format: Annotated[
        PlainFormat, typer.Option("--format", "-f", help="How to print it.")
    ] = "text",
    db: Database = None,
) -> None:
    """Tell one term's story from a stored drift: how far it moved, where to, and when."""
    with citetree.open(db) as library:
        story = library.term(" ".join(word), drift=drift)
    if format == "text":
        from citetree.render.drift import screen

        output.display(screen.term(story))
    else:
        sys.stdout.write(story.render(format))
    if story.stale:
        output.note(f"Warning: {wording.STALE}")


def print_drift(
    measured: "Drift", format: DriftFormat | None, path: Path | None, top: int = TOP
) -> None:
    if path:
        measured.save(path, format, top=top)
        output.note(f"Wrote {path}; the drift is stored as {measured.id}")
    elif format in (None, "text"):
        from citetree.render.drift import screen

        output.display(screen.drift(measured, top))
    else:
        sys.stdout.write(measured.render(format or "text", top=top))
    for warning in (*([wording.STALE] if measured.stale else []), *measured.warnings):
        output.note(f"Warning: {warning}")
