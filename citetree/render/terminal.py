"""Roadmaps, papers and tables for a terminal. Text is never read as markup."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

from citetree.render.tables import Rows, cell
from citetree.render.text import byline, counted, inert, link_to, readable, title_of
from citetree.schema.reports import PaperDetails
from citetree.schema.roadmap import Entry, RoadmapRecord, Track

# Where there is no terminal to ask: wide enough that few titles wrap.
FILE_WIDTH = 200
_COLOURS = ("blue", "red", "green", "magenta", "yellow", "cyan")
_MARKS = {"primary": "●", "secondary": "○"}


def plain(renderable: RenderableType) -> str:
    output = io.StringIO()
    Console(file=output, width=FILE_WIDTH, color_system=None, force_jupyter=False).print(renderable)
    return "".join(f"{line.rstrip()}\n" for line in output.getvalue().splitlines())


def roadmap(record: RoadmapRecord) -> RenderableType:
    query = record.query.paper
    best = record.most_important()
    tree = Tree(Text.assemble((title_of(query), "bold"), (f"  {byline(query)}", "dim")))
    for track in record.tracks:
        colour = _COLOURS[(track.rank - 1) % len(_COLOURS)]
        branch = tree.add(_heading(track, colour), guide_style=colour)
        branch.add(_entries(track.papers[::-1], colour, {entry.id for entry in best}))
    legend = (
        "● cited by the paper   ○ deeper ancestor   "
        "importance: similarity to the paper, plus a bonus if it is cited"
    )
    return Group(
        tree,
        Text("\nMost important", "bold"),
        _entries(best, "default", set()),
        Text(f"\n{legend}\nStored as {record.id}", "dim"),
    )


def paper(details: PaperDetails) -> RenderableType:
    shown = details.paper
    references = counted(len(details.references), "reference")
    facts = {
        "id": shown.id,
        "authors": [readable(name) for name in shown.authors],
        "year": shown.year,
        "venue": shown.venue,
        "link": link_to(shown),
        "stub": "known only from reference lists" if shown.stub else None,
        "retracted": "yes" if shown.retracted else None,
        "identifiers": details.identifiers,
        "cites": references if shown.references_status == "known" else shown.references_status,
        "cited by": f"{counted(details.times_cited, 'paper')} in this graph",
        "collections": details.collections,
        "sources": details.sources,
        "roadmaps": details.roadmaps,
        "abstract": shown.abstract,
    }
    parts = [Text(title_of(shown), "bold"), pairs(facts)]
    if details.references:
        rows = [{"year": p.year, "id": p.id, "reference": p.title} for p in details.references]
        parts += [Text(), table(list(rows[0]), rows)]
    return Group(*parts)


def pairs(values: Mapping[str, Any]) -> RenderableType:
    """Names and values, less the empty ones."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for name, value in values.items():
        if text := cell(value):
            grid.add_row(Text(name.replace("_", " ")), Text(text))
    return grid


def table(columns: Sequence[str], rows: Rows) -> RenderableType:
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in columns:
        is_number = bool(rows) and all(type(row[name]) in (int, float, type(None)) for row in rows)
        # An id that is broken over lines cannot be copied.
        is_id = name == "id" and all(len(cell(row[name])) <= 45 for row in rows)
        grid.add_column(
            Text(inert(name)),
            justify="right" if is_number else "left",
            overflow="fold",
            no_wrap=is_id,
        )
    for row in rows:
        grid.add_row(*(Text(cell(row[name])) for name in columns))
    return grid


def _heading(track: Track, colour: str) -> Text:
    size = counted(len(track.papers), "paper")
    return Text.assemble(
        (f"{track.rank}. {inert(track.label)}", f"bold {colour}"),
        (f"  importance {track.importance:.1f}, {size}", "dim"),
        (inert("\n" + " · ".join(track.labels[1:])).rstrip(), colour),
    )


def _entries(entries: Sequence[Entry], colour: str, emphasised: set[str]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style=colour)
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(overflow="fold")
    for entry in entries:
        title = Text(title_of(entry.paper), "bold" if entry.id in emphasised else "")
        line = Text.assemble(title, (f"  {byline(entry.paper)}", "dim"))
        grid.add_row(_MARKS[entry.timeline], f"{entry.importance:.2f}", line)
    return grid
