"""Gathers what a dialect finds in one file into a `Document`."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from reqlint.model import Document, Problem, Requirement
from reqlint.positions import LineIndex
from reqlint.readers.limits import MAX_STATEMENT_CHARACTERS
from reqlint.readers.statements.context import extended
from reqlint.readers.statements.language import is_english
from reqlint.readers.statements.lists import bare
from reqlint.readers.statements.sentences import Statement

_SWITCH = re.compile(r"\b(?:reqlint|oft):\s?(off|on)\b")


@dataclass(slots=True)
class Item:
    """The fields mean what they do in `Requirement`; `start` is an offset in the file."""

    start: int
    statements: Sequence[Statement]
    id: str | None = None
    namespace: str | None = ""
    context: tuple[str, ...] = ()
    scope: str = ""
    feature: str = ""
    parents: tuple[str, ...] = ()
    illustrates: bool = False


class Collector:
    def __init__(self, path: str, source: str) -> None:
        self.path = path
        self.source = source
        self.requirements: list[Requirement] = []
        self._problems: list[Problem] = []
        self._notes: list[Problem] = []
        self._skipped: list[Problem] = []
        self._facts: list[tuple[str, ...]] = []
        self._switches: list[int] = []  # Offsets at which reading goes off, on, off...

    @cached_property
    def _lines(self) -> LineIndex:
        return LineIndex(self.source)

    def line_of(self, offset: int) -> int:
        return self._lines.position(offset)[0]

    def obey(self, comments: Iterable[tuple[int, str]]) -> None:
        """Takes `reqlint: off` and `reqlint: on` from the comments at these offsets."""
        for offset, comment in comments:
            switch = _SWITCH.search(comment)
            if switch and (switch[1] == "off") == (len(self._switches) % 2 == 0):
                self._switches.append(offset)
                if switch[1] == "off":
                    self.skip(offset, "switched off by a comment")

    def is_off(self, offset: int) -> bool:
        return bisect_right(self._switches, offset) % 2 == 1

    def add(self, item: Item) -> None:
        item_line = self.line_of(item.start)
        for place, statement in enumerate(item.statements):
            text = statement.text if statement.text.endswith(".") else bare(statement.text)
            if self.is_off(statement.start) or not any(map(str.isalnum, text)):
                continue
            text = unicodedata.normalize("NFC", text)
            too_long = len(text) > MAX_STATEMENT_CHARACTERS
            if too_long:
                text = text[:MAX_STATEMENT_CHARACTERS].rstrip()
                self.note(
                    statement.start,
                    f"not checked: the statement has over {MAX_STATEMENT_CHARACTERS} characters",
                )
            self.requirements.append(
                Requirement(
                    self.path,
                    *self._lines.position(statement.start),
                    *self._lines.position(max(statement.end, statement.start + 1)),
                    text,
                    item.id,
                    item_line,
                    item.namespace,
                    extended(item.context, statement.topic),
                    item.scope,
                    item.feature,
                    item.parents,
                    item.illustrates,
                    checked=not too_long and is_english(text),
                    follows=place > 0,
                )
            )

    def skip(self, offset: int, reason: str, identifier: str | None = None) -> None:
        message = f"{identifier}: {reason}" if identifier else reason
        self._skipped.append(Problem(self.path, self.line_of(offset), message))

    def note(self, offset: int, message: str) -> None:
        self._notes.append(Problem(self.path, self.line_of(offset), message))

    def problem(self, offset: int, message: str) -> None:
        self._problems.append(Problem(self.path, self.line_of(offset), message))

    def fact(self, *fact: str) -> None:
        self._facts.append(fact)

    def document(self, style: str) -> Document:
        return Document(
            self.path,
            style if self.requirements else "",
            tuple(sorted(self.requirements, key=lambda found: (found.line, found.column))),
            tuple(self._problems),
            tuple(self._notes),
            tuple(sorted(self._skipped)),
            tuple(self._facts),
        )
