"""Reading labels of which citations mattered to the citing paper."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from citetree.library import lookup
from citetree.loaders.files import InputFile
from citetree.schema.errors import InputError
from citetree.store.connection import Connection

COLUMNS = ("citing", "cited", "label")

# For each citing paper, the label of each paper that it cites.
Influence = dict[str, dict[str, int]]


def read_influence(connection: Connection, path: Path) -> Influence:
    """Under the graph's own ids. A name that the graph lacks stays as it is."""
    rows = list(_rows(path))
    with connection.read() as session:
        names = {name for row in rows for name in row[:2]}
        id_of = {name: next(iter(lookup.identified(session, name)), name) for name in names}
    labels: Influence = defaultdict(dict)
    for citing, cited, label in rows:
        labels[id_of[citing]][id_of[cited]] = label
    if not labels:
        raise InputError(f"{path} labels no citation. Write a row of {','.join(COLUMNS)} for each.")
    return dict(labels)


def _rows(path: Path) -> Iterator[tuple[str, str, int]]:
    table = csv.DictReader((line for _, line in InputFile.at(path).lines()), restval="")
    try:
        if not set(COLUMNS) <= set(table.fieldnames or ()):
            raise InputError(f"{path} must be a CSV file with the columns {', '.join(COLUMNS)}.")
        for row in table:
            citing, cited, label = (row[name].strip() for name in COLUMNS)
            if not (citing and cited and label in ("0", "1")):
                raise InputError(
                    f"{path}, line {table.line_num}: write two papers' ids and a label of 0 or 1."
                )
            yield citing, cited, int(label)
    except csv.Error as error:
        raise InputError(f"{path} cannot be read as CSV ({error}). Save it as one.") from error
