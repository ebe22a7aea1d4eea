"""Reads the labelled pairs. `pair-guide.md` gives the format."""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reqlint.model import Statement, statement_of
from training.specs import by_place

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


def written_pairs(folder: str = "pairs") -> Iterator[Example]:
    """Those whose two sides were both written for this project."""
    for file in sorted((FOLDER / folder).glob("*.txt")):
        yield from _examples(file, lambda _, context, text: statement(context, text))


def written_anchors(folder: str = "pairs") -> dict[str, list[Statement]]:
    return {
        file.stem: [
            statement(*line.split("|", 3)[2:])
            for line in file.read_text("utf-8").splitlines()
            if line.startswith("A|")
        ]
        for file in sorted((FOLDER / folder).glob("*.txt"))
    }


def reworded_pairs(specs: Path) -> Iterator[Example]:
    """Written partners of public requirements, whose anchors are given by place."""
    for file in sorted((FOLDER / "reworded").glob("*.txt")):
        yield from _examples(file, partial(_public_anchor, specs / file.stem))


def mined_pairs(specs: Path) -> Iterator[Example]:
    """Pairs of public requirements that a detector flagged, as `label|place|place`."""
    for file in sorted((FOLDER / "mined").glob("*.txt")):
        for line in file.read_text("utf-8").splitlines():
            label, *places = line.split("|")
            first, second = (_public_anchor(specs / file.stem, place) for place in places)
            if first and second:
                yield Example(label, "mined", file.stem, first, second)


def _public_anchor(repository: Path, place: str, *_: str) -> Statement | None:
    requirement = by_place(repository).get(place)
    return statement_of(requirement) if requirement else None


def _examples(file: Path, anchor_of: Callable[..., Statement | None]) -> Iterator[Example]:
    anchor = None
    for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
        fields = line.split("|", 3)
        if len(fields) != 4 or fields[0] not in {"A", *LABELS}:
            raise ValueError(f"{file}:{number}: expected label|kind|context|statement")
        label, kind, context, text = fields
        if label == "A":
            anchor = anchor_of(kind, context, text)
        elif anchor and (text := edited(anchor.text, text) if text.startswith("~") else text):
            yield Example(label, kind, file.stem, anchor, _partner(anchor, context, text))


def _partner(anchor: Statement, context: str, text: str) -> Statement:
    if context == "=":
        return anchor._replace(text=text.strip())
    own = statement(context.removeprefix("^"), text)
    if context.startswith("^"):
        outermost = anchor.context[:1] if len(anchor.context) > 1 else ()
        return Statement(own.text, outermost + own.context, anchor.scope)
    return own


def edited(text: str, substitutions: str) -> str:
    """Empty if the words to replace are not there."""
    for substitution in substitutions.split(" ;; "):
        old, arrow, new = substitution.removeprefix("~").partition("=>")
        if not arrow or old not in text:
            return ""
        text = text.replace(old, new, 1)
    return " ".join(text.split())
