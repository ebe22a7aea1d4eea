"""A statement cut into its clashing words and the rest, for formats that highlight."""

from collections.abc import Sequence
from itertools import groupby

from reqlint.model import Span
from reqlint.reports.terminal import printable


def pieces(text: str, marks: Sequence[Span]) -> list[tuple[str, bool]]:
    """Each run of the text, and whether it is marked. Marks may overlap."""
    marked = {offset for start, end in marks for offset in range(start, end)}
    runs = groupby(enumerate(printable(text)), key=lambda entry: entry[0] in marked)
    return [("".join(character for _, character in run), is_marked) for is_marked, run in runs]
