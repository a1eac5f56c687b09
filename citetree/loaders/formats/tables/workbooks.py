"""The sheets of an Excel workbook."""

import io
import warnings
from collections.abc import Iterator

from citetree.loaders.files import InputFile
from citetree.loaders.formats.tables.table import Row
from citetree.schema.errors import InputError

# A stray cell in the last of Excel's 16,384 columns would else make every row that long.
MAX_COLUMNS = 1000


def sheets(file: InputFile) -> dict[str, list[Row]]:
    """By name, the filled rows of each. Formulas give their last value."""
    with file.binary() as stream:
        content = io.BytesIO(stream.read())
    try:
        # openpyxl warns of styles and extensions that it would lose if it saved the file.
        with warnings.catch_warnings(action="ignore"):
            return _sheets(content)
    # It has no error class of its own for a damaged file.
    except Exception as error:
        raise InputError(
            f"{file.name} is a damaged Excel workbook ({str(error)[:100]}). Save it again as xlsx "
            "or CSV."
        ) from error


def _sheets(content: io.BytesIO) -> dict[str, list[Row]]:
    import openpyxl

    found = {}
    for sheet in openpyxl.load_workbook(content, read_only=True, data_only=True).worksheets:
        # Some programs state a size that leaves rows out.
        sheet.reset_dimensions()
        numbered = enumerate(sheet.iter_rows(values_only=True), 1)
        found[sheet.title] = [
            Row(number, cells)
            for number, row in numbered
            if (cells := _trimmed(list(row[:MAX_COLUMNS])))
        ]
    return found


def _trimmed(cells: list[object]) -> list[object]:
    while cells and cells[-1] in (None, ""):
        cells.pop()
    return cells


def padded(rows: list[Row]) -> Iterator[Row]:
    """All of one length, as a spreadsheet shows them."""
    width = max((len(row.cells) for row in rows), default=0)
    return (Row(row.line, [*row.cells, *[None] * (width - len(row.cells))]) for row in rows)
