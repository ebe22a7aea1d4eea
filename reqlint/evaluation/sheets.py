"""Reads a CSV file as spreadsheets save it: any usual separator, with titles and empty rows."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from reqlint.errors import ReqlintError

SEPARATORS = ",;\t"
HEADER_WITHIN_ROWS = 30


class Layout(NamedTuple):
    description: str
    columns: Mapping[str, str]
    """For each column, a pattern for the letters and digits of its heading, in lower case."""


class Row(NamedTuple):
    path: Path
    line: int
    cells: Mapping[str, str]

    def error(self, cause: str) -> ReqlintError:
        return ReqlintError(f"{self.path}:{self.line}: {cause}")


def read_text(path: Path) -> str:
    try:
        return unicodedata.normalize("NFC", path.read_text("utf-8-sig"))
    except OSError as error:
        raise ReqlintError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ReqlintError(f"{path} is not UTF-8; save it as UTF-8") from None


def read_sheet(path: Path, layouts: Sequence[Layout]) -> tuple[Layout, list[Row]]:
    """The first layout whose header the file has, and the rows under that."""
    text = read_text(path)
    for layout in layouts:
        for separator in SEPARATORS:
            for line, cells in islice(_records(path, text, separator, False), HEADER_WITHIN_ROWS):
                if places := _places(layout, Row(path, line, {}), cells):
                    below = (
                        each for each in _records(path, text, separator, True) if each[0] > line
                    )
                    return layout, list(_rows(path, below, cells, places))
    expected = "; or ".join(layout.description for layout in layouts)
    raise ReqlintError(f"{path} has no header row with the columns {expected}")


def _records(
    path: Path, text: str, separator: str, strict: bool
) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the line where it starts."""
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for record in reader:
            if any(cells := [" ".join(cell.split()) for cell in record]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ReqlintError(f"{path}:{line}: not valid CSV ({error}); check its quotes") from None


def _places(layout: Layout, header: Row, cells: Sequence[str]) -> dict[str, int]:
    headings = [re.sub(r"[\W_]", "", cell.casefold()) for cell in cells]
    found = {
        column: [at for at, heading in enumerate(headings) if re.fullmatch(pattern, heading)]
        for column, pattern in layout.columns.items()
    }
    if not all(found.values()):
        return {}
    for column, places in found.items():
        if len(places) > 1:
            names = " and ".join(f"'{cells[at]}'" for at in places)
            raise header.error(f"{names} could each be the {column} column; rename one")
    return {column: places[0] for column, places in found.items()}


def _rows(
    path: Path, records: Iterator[tuple[int, list[str]]], header: list[str], places: dict[str, int]
) -> Iterator[Row]:
    for line, cells in records:
        padded = cells + [""] * len(header)
        row = Row(path, line, {column: padded[at] for column, at in places.items()})
        if any(cells[len(header) :]):
            raise row.error("more cells than the header has; quote a text that holds the separator")
        if cells != header:
            yield row
