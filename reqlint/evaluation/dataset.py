"""Requirements with their conflicting pairs, from any of three layouts."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reqlint.evaluation.sheets import Layout, Row, read_sheet
from reqlint.model import Requirement
from reqlint.readers.limits import MAX_STATEMENT_CHARACTERS

STATEMENT = "(?:requirement|req)?(?:text|statement|description)|requirements?"
ID_AND_TEXT = {"id": "(?:requirement|req)?id|idx", "text": STATEMENT}
LABEL = "label|class"
REQUIREMENTS = Layout("id and text", ID_AND_TEXT)
ID_PAIRS = Layout("id_a, id_b and label", {"first": "id[a1]", "second": "id[b2]", "label": LABEL})
PAPER = Layout(
    "ID, text, Conflict and Conflict-Label",
    ID_AND_TEXT | {"conflict": "conflict", "partners": "(?:conflict)?label"},
)
TEXT_PAIRS = Layout(
    "text_a, text_b and label", {"first": "text[a1]", "second": "text[b2]", "label": LABEL}
)

CONFLICTING = ("conflict", "contradiction", "mismatch", "duplicate", "overlap", "yes", "true", "1")
COMPATIBLE = ("compatible", "neutral", "none", "no", "false", "0")
PARTNERS = re.compile(r"yes\s*\((.+)\)", re.I)

Pair = tuple[int, int]
Flags = NDArray[np.bool_]


class Dataset(NamedTuple):
    path: Path
    requirements: tuple[Requirement, ...]
    """In order of text, so that no result depends on the order of rows."""
    pairs: tuple[Pair, ...]
    """The places of those that conflict. Every other pair is taken to be compatible."""

    @property
    def texts(self) -> list[str]:
        return [requirement.text for requirement in self.requirements]

    @property
    def in_conflict(self) -> Flags:
        return np.isin(np.arange(len(self.requirements)), self.pairs)


def load_dataset(path: Path) -> Dataset:
    if path.is_dir():
        texts = _texts(read_sheet(path / "requirements.csv", [REQUIREMENTS])[1])
        rows = read_sheet(path / "pairs.csv", [ID_PAIRS])[1]
        return _dataset(path, texts, _labelled_pairs(rows, texts))
    layout, rows = read_sheet(path, [PAPER, TEXT_PAIRS])
    if layout is PAPER:
        texts = _texts(rows)
        return _dataset(path, texts, _named_partners(rows, texts))
    sides = [_text(row, column) for row in rows for column in ("first", "second")]
    texts = dict(zip(sides, sides, strict=True))
    # Two requirements with one text are one here, which cannot conflict with itself.
    distinct = [row for row in rows if row.cells["first"] != row.cells["second"]]
    return _dataset(path, texts, _labelled_pairs(distinct, texts))


def _dataset(path: Path, texts: Mapping[str, str], pairs: Iterable[frozenset[str]]) -> Dataset:
    places = {id: at for at, id in enumerate(sorted(texts, key=lambda id: (texts[id], id)))}
    requirements = [
        Requirement(path.name, at + 1, 1, at + 1, len(texts[id]) + 1, texts[id])
        for id, at in places.items()
    ]
    placed = {
        (min(map(places.__getitem__, ids)), max(map(places.__getitem__, ids))) for ids in pairs
    }
    return Dataset(path, tuple(requirements), tuple(sorted(placed)))


def _texts(rows: Sequence[Row]) -> dict[str, str]:
    first_use: dict[str, Row] = {}
    for row in rows:
        if not (id := row.cells["id"]):
            raise row.error("the requirement has no ID")
        if (first := first_use.setdefault(id, row)) is not row:
            raise row.error(f"the ID '{id}' is already used on line {first.line}")
    return {id: _text(row, "text") for id, row in first_use.items()}


def _text(row: Row, column: str) -> str:
    if not 0 < len(row.cells[column]) <= MAX_STATEMENT_CHARACTERS:
        raise row.error(
            f"a requirement's text must have 1 to {MAX_STATEMENT_CHARACTERS:,} characters"
        )
    return row.cells[column]


def _labelled_pairs(rows: Sequence[Row], texts: Mapping[str, str]) -> list[frozenset[str]]:
    first_use: dict[frozenset[str], Row] = {}
    for row in rows:
        first = first_use.setdefault(
            _pair(row, row.cells["first"], row.cells["second"], texts), row
        )
        if _conflicts(row, "label") != _conflicts(first, "label"):
            raise row.error(f"line {first.line} gives this pair the opposite label")
    return [pair for pair, row in first_use.items() if _conflicts(row, "label")]


def _named_partners(rows: Sequence[Row], texts: Mapping[str, str]) -> Iterator[frozenset[str]]:
    conflicting = {row.cells["id"] for row in rows if _conflicts(row, "conflict")}
    for row in rows:
        id, label = row.cells["id"], row.cells["partners"]
        if id not in conflicting:
            if label and label.casefold() not in COMPATIBLE:
                raise row.error(
                    f"Conflict is '{row.cells['conflict']}', but its label is '{label}'"
                )
            continue
        if not (named := PARTNERS.fullmatch(label)):
            raise row.error(f"the label '{label}' must name the partner, as in 'Yes (2)'")
        for partner in map(str.strip, re.split("[,;]", named[1])):
            yield _pair(row, id, partner, texts)
            if partner not in conflicting:
                raise row.error(f"its partner '{partner}' is marked as having no conflict")


def _pair(row: Row, first: str, second: str, texts: Mapping[str, str]) -> frozenset[str]:
    for id in (first, second):
        if id not in texts:
            raise row.error(f"unknown ID '{id}'; no requirement has it")
    if first == second:
        raise row.error(f"the ID '{first}' is paired with itself")
    return frozenset((first, second))


def _conflicts(row: Row, column: str) -> bool:
    label = row.cells[column]
    if label.casefold() not in CONFLICTING + COMPATIBLE:
        raise row.error(
            f"unknown label '{label}'; use one of {', '.join(CONFLICTING + COMPATIBLE)}"
        )
    return label.casefold() in CONFLICTING
