"""Markdown tables with a requirement in each row."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reqlint.readers.statements.identifiers import ids_in, is_bare_number, is_id, split_id
from reqlint.readers.statements.modals import has_modal, is_formal
from reqlint.readers.syntax.blocks import Block
from reqlint.readers.syntax.text import EMPTY, Text

_TEXT_COLUMNS = [
    re.compile(pattern)
    for pattern in (
        r".*\b(?:statement|text)|.*\brequirement description",
        r"(?:\w+ )?requirements?|shall|user story|story",
        r"description|details?|specification|criteri(?:on|a)",
    )
]
_ASIDE_COLUMN = re.compile(
    r".*\b(?:rationale|verif|validation|test|notes?|comments?|remarks?|reason|source|example"
    r"|justification|trace|evidence|implement|mitigation|original|previous|old\b|translation)"
)
_STATUS_COLUMN = re.compile(r"status|state")
_PARENT_COLUMN = re.compile(r"parents?\b.*|refines|derived from|traces? to|satisfies|covers")
_TITLE_COLUMN = re.compile(r"title|name|summary|feature|category|component|area")
_ID_COLUMN = re.compile(r"#|no\.?|nr\.?|ref\.?|number|identifier|(?:.* )?u?id|req(?:uirement)?\.?")


class Row(NamedTuple):
    start: int
    id: str
    text: Text
    title: str = ""
    status: str = ""
    parents: tuple[str, ...] = ()
    described: bool = False
    """The column's name says that it holds the requirement's own words."""


def rows_of(table: Block) -> Iterator[Row]:
    """A row without an ID gives each of its cells that may be a statement."""
    grid = [[cell.text for cell in row.children] for row in table.children]
    header = _header_index(grid)
    names = [" ".join(cell.chars[:80].lower().replace("_", " ").split()) for cell in grid[header]]
    for cells in grid[header + 1 :]:
        columns = [(name, cell) for name, cell in zip(names, cells, strict=False) if cell]
        if columns:
            yield from _read_row(columns)


def card_of(table: Block) -> Row | None:
    """A table that is one item, with a field in each row: ID, Description, Priority and so on."""
    grid = [[cell.text for cell in row.children] for row in table.children]
    if any(len(cells) != 2 for cells in grid):
        return None
    fields = [(name.chars[:80].lower().rstrip(":"), value) for name, value in grid if value]
    texts = [cell for kind in _TEXT_COLUMNS for name, cell in fields if kind.fullmatch(name)]
    text = next((cell for cell in texts if has_modal(cell.masked)), None)
    if text is None:
        return None
    ids = (cell.chars for name, cell in fields if _ID_COLUMN.fullmatch(name) and is_id(cell.chars))
    title, status = _value(_TITLE_COLUMN, fields), _value(_STATUS_COLUMN, fields)
    parents = ids_in(_value(_PARENT_COLUMN, fields))
    return Row(fields[0][1].start, next(ids, ""), text, title, status, parents, described=True)


def _header_index(grid: list[list[Text]]) -> int:
    """A title or empty rows may stand above the column names."""
    for index, cells in enumerate(grid[:6]):
        if sum(map(bool, cells)) > 1:
            is_data = any(is_id(cell.chars) or has_modal(cell.masked) for cell in cells)
            return 0 if is_data else index
    return 0


def _read_row(columns: list[tuple[str, Text]]) -> Iterator[Row]:
    start = columns[0][1].start
    id_cell = next((cell for name, cell in columns[:2] if _holds_id(name, cell.chars)), EMPTY)
    others = [(name, cell) for name, cell in columns if cell is not id_cell]
    candidates = [(name, cell) for name, cell in others if not _ASIDE_COLUMN.match(name)]
    named = [cell for kind in _TEXT_COLUMNS for name, cell in candidates if kind.fullmatch(name)]
    modal = [cell for cell in named if has_modal(cell.masked)]
    modal += [cell for _, cell in candidates if is_formal(cell.masked) and " " in cell.chars]
    status = _value(_STATUS_COLUMN, others)
    parents = ids_in(_value(_PARENT_COLUMN, others))
    if id_cell:
        modal += [cell for _, cell in candidates if has_modal(cell.masked) and " " in cell.chars]
        text = next(iter(modal or sorted(named, key=lambda cell: -len(cell.chars))), EMPTY)
        title = _value(_TITLE_COLUMN, [column for column in others if column[1] is not text])
        if text:
            yield Row(
                start, id_cell.chars.rstrip(".:"), text, title, status, parents, text in named
            )
        return
    for cell in dict.fromkeys(modal):
        subject = columns[0][1].chars if columns[0][1] is not cell else ""
        if lead := split_id(cell):
            yield Row(start, lead.id, lead.rest, subject, status, parents)
        else:
            yield Row(start, "", cell, subject, status, parents)


def _holds_id(name: str, value: str) -> bool:
    value = value.rstrip(".:")
    if _PARENT_COLUMN.fullmatch(name):
        return False
    return is_id(value) or (is_bare_number(value) and bool(_ID_COLUMN.fullmatch(name)))


def _value(kind: re.Pattern[str], columns: list[tuple[str, Text]]) -> str:
    return next((cell.chars for name, cell in columns if kind.fullmatch(name)), "")
