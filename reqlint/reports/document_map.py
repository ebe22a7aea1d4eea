"""Lays out the picture of which documents conflict with which: a list of them, joined by arcs."""

from collections import Counter
from collections.abc import Sequence
from math import log2, sqrt
from typing import NamedTuple

from reqlint.model import Finding, Severity

MAX_DOCUMENTS = 16
ROW_HEIGHT = 32
MAX_REACH = 200


class Row(NamedTuple):
    path: str
    findings: int
    inside: int
    """How many have both sides in it."""
    y: int


class Arc(NamedTuple):
    paths: tuple[str, str]
    findings: int
    severity: Severity
    """The gravest among them."""
    top: int
    bottom: int

    @property
    def width(self) -> float:
        return round(min(10, 2 + 1.5 * log2(self.findings)), 1)

    @property
    def reach(self) -> int:
        rows = (self.bottom - self.top) / ROW_HEIGHT
        return round(MAX_REACH * sqrt(rows / MAX_DOCUMENTS))


class DocumentMap(NamedTuple):
    rows: list[Row]
    arcs: list[Arc]
    omitted: int
    """How many documents have no row."""

    @property
    def height(self) -> int:
        return len(self.rows) * ROW_HEIGHT


def document_map(findings: Sequence[Finding]) -> DocumentMap:
    pairs = [_paths(finding) for finding in findings]
    links = Counter(pairs)
    grave = {_paths(finding) for finding in findings if finding.severity is Severity.ERROR}
    totals = Counter(path for pair in pairs for path in dict.fromkeys(pair))
    rows = {
        path: Row(path, count, links[path, path], place * ROW_HEIGHT + ROW_HEIGHT // 2)
        for place, (path, count) in enumerate(sorted(totals.most_common(MAX_DOCUMENTS)))
    }
    arcs = [
        Arc(
            (first, second),
            count,
            Severity.ERROR if (first, second) in grave else Severity.WARNING,
            rows[first].y,
            rows[second].y,
        )
        for (first, second), count in links.most_common()
        if first != second and first in rows and second in rows
    ]
    return DocumentMap(list(rows.values()), arcs, len(totals) - len(rows))


def _paths(finding: Finding) -> tuple[str, str]:
    first, second = sorted(side.path for side in finding.sides)
    return first, second
