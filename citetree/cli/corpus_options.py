"""The options that choose papers, periods and terms, which three commands share."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import typer

from citetree.schema.drift_settings import TextKind, VocabularySettings

Periods = Annotated[
    str, typer.Option(metavar="SPANS|N", help="Such as 1990-1999,2010-2019; or how many to make.")
]
Compare = Annotated[
    str | None,
    typer.Option(metavar="A,B", help="Two periods, by years or number.  [default: first and last]"),
]
Venues = Annotated[
    list[str] | None, typer.Option(help="Keep to venues with these words. May be repeated.")
]
Years = Annotated[str | None, typer.Option(metavar="SPAN", help="Keep to these years.")]
Search = Annotated[str | None, typer.Option(help="Keep to papers that have this phrase.")]
Sample = Annotated[int | None, typer.Option(help="The most papers to read of each period.")]
Text = Annotated[TextKind, typer.Option(help="Titles with abstracts, titles alone, or full text.")]
MinCount = Annotated[
    int | None, typer.Option(help="The fewest uses of a term.  [default: by the corpus's size]")
]
Synonyms = Annotated[
    Path | None, typer.Option(help="A file; each line is a term, then its other spellings.")
]
StopWords = Annotated[Path | None, typer.Option(help="A file of words that are no terms.")]
Include = Annotated[
    list[str] | None,
    typer.Option(metavar="WORD", help="A term however rare, noun or not. May be repeated."),
]
Seed = Annotated[int, typer.Option(help="Seeds all that is drawn at random.")]


def settings_in(context: typer.Context, kind: type[VocabularySettings]) -> dict[str, Any]:
    """The command's options as the library takes them, with the two files read."""
    from citetree.library.drift.word_lists import read_groups

    given = {field.name: context.params[field.name] for field in fields(kind)}
    synonyms, stop_words = (
        read_groups(Path(given[name])) if given[name] else [] for name in ("synonyms", "stop_words")
    )
    return given | {"synonyms": synonyms, "stop_words": [w for line in stop_words for w in line]}
