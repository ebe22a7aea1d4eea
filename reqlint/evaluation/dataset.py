"""Requirements with their conflicting pairs, from a folder or from one CSV file."""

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
NUMBERED_TEXT_PAIRS = Layout(
    "Pair_id, Text1, Text2 and Class", {"ids": "pairid", **TEXT_PAIRS.columns}
)
"""As the paper's authors publish their sets."""

CONFLICTING = ("conflict", "contradiction", "mismatch", "duplicate", "overlap", "yes", "true", "1")
COMPATIBLE = ("compatible", "neutral", "none", "no", "false", "0")
PARTNERS = re.compile(r"yes\s*\((.+)\)", re.I)
TWO_IDS = re.compile(r"\((\w+), ?(\w+)\)")
SIDES = ("first", "second")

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
    layout, rows = read_sheet(path, [PAPER, NUMBERED_TEXT_PAIRS, TEXT_PAIRS])
    if layout is PAPER:
        texts = _texts(rows)
        return _dataset(path, texts, _named_partners(rows, texts))
    texts, rows = _named_sides(rows)
    return _dataset(path, texts, _labelled_pairs(rows, texts))


def _named_sides(rows: Sequence[Row]) -> tuple[dict[str, str], list[Row]]:
    """The texts by ID, and the rows with IDs for their texts. A text with no ID is its own."""
    texts: dict[str, str] = {}
    named = []
    for row in rows:
        sides = [_text(row, column) for column in SIDES]
        given = TWO_IDS.fullmatch(row.cells.get("ids", ""))
        ids = given.groups() if given else sides
        for id, text in zip(ids, sides, strict=True):
            if texts.setdefault(id, text) != text:
                raise row.error(f"the ID '{id}' has another text on an earlier line")
        if ids[0] != ids[1]:
            named.append(row._replace(cells={**row.cells, **dict(zip(SIDES, ids, strict=True))}))
    return texts, named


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
            known = f"the first is '{next(iter(texts))}'" if texts else "there are none"
            raise row.error(f"unknown ID '{id}'; it must match a requirement's, of which {known}")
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
