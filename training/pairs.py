"""Reads the labelled pairs. `pair-guide.md` gives the format."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from reqlint.model import Statement

FOLDER = Path(__file__).parent
LABELS = "CMDON"


class Example(NamedTuple):
    label: str
    kind: str
    source: str
    """The domain or repository."""
    anchor: Statement
    partner: Statement

    @property
    def key(self) -> str:
        """Names the pair in the files of second readings, and tells nothing of its label."""
        return hashlib.sha256(repr(sorted((self.anchor, self.partner))).encode()).hexdigest()[:10]


def statement(context: str, text: str) -> Statement:
    return Statement(text.strip(), tuple(filter(None, map(str.strip, context.split(" > ")))))


def written_pairs() -> Iterator[Example]:
    for file in sorted((FOLDER / "pairs").glob("*.txt")):
        anchor = Statement("")
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
            fields = line.split("|", 3)
            if len(fields) != 4 or fields[0] not in {"A", *LABELS}:
                raise ValueError(f"{file}:{number}: expected label|kind|context|statement")
            label, kind, context, text = fields
            read = statement(" > ".join(anchor.context) if context == "=" else context, text)
            if label == "A":
                anchor = read
            else:
                yield Example(label, kind, file.stem, anchor, read)
