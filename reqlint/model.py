"""The values that flow between the layers.

They are named tuples because a commit loads tens of thousands of them from the cache.
"""

from enum import StrEnum
from typing import NamedTuple

Span = tuple[int, int]
"""Start and exclusive end, in code points of a statement's text."""


class Requirement(NamedTuple):
    """One live statement. An item with several statements gives several, with one ID."""

    path: str
    """Relative to the project's root, with `/`."""
    line: int
    column: int
    """Lines and columns start at 1; columns count code points, without a BOM."""
    end_line: int
    end_column: int
    """Exclusive."""
    text: str
    """Plain words on one line: no markup, no ID, and with the lead-in of a list item."""
    id: str | None = None
    item_line: int = 0
    """Where the item starts. It tells one item with two statements from one ID used twice."""
    namespace: str | None = ""
    """Where the ID must be unique; None for IDs that are only positions."""
    context: tuple[str, ...] = ()
    """Title, headings and user story, outermost first, without IDs and stock headings."""
    scope: str = ""
    """The component that the file describes, in styles that keep one set for each."""
    feature: str = ""
    """The feature or change that brought it, in styles that add one after another."""
    parents: tuple[str, ...] = ()
    """The IDs that it refines."""
    illustrates: bool = False
    """A scenario, story or success criterion, which restates requirements on purpose."""
    checked: bool = True
    """False if it was read but cannot be judged."""
    follows: bool = False
    """It is not the first statement of its item."""


class Statement(NamedTuple):
    """All of a requirement that its judgement may depend on."""

    text: str
    context: tuple[str, ...] = ()
    scope: str = ""


def statement_of(requirement: Requirement) -> Statement:
    return Statement(requirement.text, requirement.context, requirement.scope)


class Problem(NamedTuple):
    """What concerns one place. Problems fail a check; notes have the same shape and do not."""

    path: str
    line: int
    message: str


class Document(NamedTuple):
    """What one file says, whatever the other files say. Holds only strings, numbers and tuples."""

    path: str
    style: str = ""
    """Empty for a file that holds no requirements."""
    requirements: tuple[Requirement, ...] = ()
    problems: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()
    skipped: tuple[Problem, ...] = ()
    """Passages that were left out on purpose, each with the reason."""
    facts: tuple[tuple[str, ...], ...] = ()
    """What other files' readings depend on, such as an OpenSpec removal."""


class Reading(NamedTuple):
    """What all the files say together, in order of path and line."""

    requirements: tuple[Requirement, ...] = ()
    problems: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()
    skipped: tuple[Problem, ...] = ()

    def report(self, findings: "tuple[Finding, ...]") -> "Report":
        unchecked = len([each for each in self.requirements if not each.checked])
        return Report(len(self.requirements), findings, self.problems, self.notes, unchecked)


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    OFF = "off"


class Rule(StrEnum):
    CONTRADICTION = "contradiction"
    MISMATCH = "mismatch"
    DUPLICATE = "duplicate"
    DUPLICATE_ID = "duplicate-id"
    POSSIBLE_CONTRADICTION = "possible-contradiction"
    OVERLAP = "overlap"
    CONFLICT = "conflict"


class Verdict(NamedTuple):
    """A rule's answer about two statements, wherever they stand."""

    rule: Rule
    message: str
    """One plain sentence that is true whichever side is shown first."""
    marks: tuple[tuple[Span, ...], tuple[Span, ...]] = ((), ())
    """The clashing words of each side."""
    proved: bool = False
    """It follows from amounts and modal verbs, without the verifier."""
    stricter: int | None = None
    """Of a mismatch, the side that demands more: 0 or 1."""

    def swapped(self) -> "Verdict":
        stricter = None if self.stricter is None else 1 - self.stricter
        return self._replace(marks=self.marks[::-1], stricter=stricter)


class Clash(NamedTuple):
    first: Requirement
    second: Requirement
    verdict: Verdict


class Finding(NamedTuple):
    rule: Rule
    severity: Severity
    message: str
    sides: tuple[Requirement, Requirement]
    marks: tuple[tuple[Span, ...], tuple[Span, ...]]
    fingerprint: str
    new: bool = True

    def swapped(self) -> "Finding":
        return self._replace(sides=self.sides[::-1], marks=self.marks[::-1])


class Report(NamedTuple):
    requirements: int
    findings: tuple[Finding, ...] = ()
    """Without the accepted ones."""
    problems: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()
    unchecked: int = 0
    accepted: int = 0
    comparison: str = ""
    """What was compared with what; empty for a plain check of the files on disk."""
    old: int = 0
    """How many findings are known to be older than the change."""
    changes_only: bool = False
    """Only the new findings count."""
