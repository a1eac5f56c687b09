"""The sheets of an Excel workbook."""

import io
import warnings

from citetree.loaders.files import InputFile
from citetree.loaders.formats.tables.table import Row
from citetree.schema.errors import InputError


def sheets(file: InputFile) -> dict[str, list[Row]]:
    """By name, the filled rows of each, all of one length. Formulas give their last value."""
    with file.binary() as stream:
        content = io.BytesIO(stream.read())
    try:
        # openpyxl warns of styles and extensions that it would lose if it saved the file.
        with warnings.catch_warnings(action="ignore"):
            return {name: _padded(rows) for name, rows in _sheets(content).items()}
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
            Row(number, cells) for number, row in numbered if (cells := _trimmed(list(row)))
        ]
    return found


def _trimmed(cells: list[object]) -> list[object]:
    while cells and cells[-1] in (None, ""):
        cells.pop()
    return cells


def _padded(rows: list[Row]) -> list[Row]:
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(row.line, [*row.cells, *[None] * (width - len(row.cells))]) for row in rows]
