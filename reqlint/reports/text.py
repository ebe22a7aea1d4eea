"""The report for a person at a terminal."""

import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from reqlint.model import Finding, Problem, Report, Requirement, Severity, Span
from reqlint.reports.phrases import accept_command, gravest_first, is_about_a_file, summary, thinned
from reqlint.reports.terminal import Styled, counted, printable

NOTES_IN_BRIEF = 3
COLOURS = {Severity.ERROR: "bold red", Severity.WARNING: "bold yellow"}
GUTTER = "    | "


def place(side: Requirement) -> str:
    return printable(f"{side.path}:{side.line}:{side.column}")


def cells(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def quoted(text: str, marks: Sequence[Span], colour: str) -> Iterator[Styled]:
    """The statement, wrapped, with carets under its clashing words."""
    width = max(40, min(100, shutil.get_terminal_size((100, 0)).columns) - len(GUTTER) - 1)
    marked = {offset for start, end in marks for offset in range(start, end)}
    for row in re.finditer(rf"\S.{{0,{width - 1}}}(?=\s|$)|\S{{{width}}}", printable(text)):
        yield GUTTER, "blue"
        yield row[0] + "\n", ""
        carets = "".join(
            ("^" if offset in marked else " ") * cells(character)
            for offset, character in enumerate(row[0], row.start())
        ).rstrip()
        if carets:
            yield GUTTER, "blue"
            yield carets + "\n", colour


def heading(finding: Finding) -> Iterator[Styled]:
    yield f"{finding.severity}[{finding.rule}]", COLOURS[finding.severity]
    yield f": {printable(finding.message)}\n", "bold"


def shown(finding: Finding) -> Iterator[Styled]:
    yield from heading(finding)
    for side, marks in zip(finding.sides, finding.marks, strict=True):
        yield f"  --> {place(side)}", "blue"
        yield f"  {printable(side.id)}\n" if side.id else "\n", "bold"
        yield from quoted(side.text, marks, COLOURS[finding.severity])


def described(finding: Finding) -> Iterator[Styled]:
    yield from shown(finding)
    yield f"    = if both may stand: {accept_command(finding)}\n\n", "dim"


def _prefix(problem: Problem) -> str:
    return f"{problem.path}:{problem.line}: " if is_about_a_file(problem) else ""


def located(label: str, problems: Iterable[Problem]) -> Iterator[Styled]:
    for problem in problems:
        yield printable(_prefix(problem)), ""
        yield label, "bold red" if label == "problem" else "bold"
        yield f": {printable(problem.message)}\n", ""


def brief(report: Report) -> str:
    """A report without findings or problems, on one line."""
    notes = [f"{_prefix(note)}{note.message}." for note in report.notes[:NOTES_IN_BRIEF]]
    if rest := report.notes[NOTES_IN_BRIEF:]:
        notes.append(f"`reqlint check` shows {counted(len(rest), 'more note')}.")
    return printable(" ".join([summary(report), *notes]))


def styled(report: Report) -> Iterator[Styled]:
    new = (finding for finding in report.findings if finding.new)
    kept, omitted = thinned(gravest_first(new))
    # Errors come last, where the terminal leaves them in view.
    for finding in sorted(kept, key=lambda found: found.severity == Severity.ERROR):
        yield from described(finding)
    for side, count in omitted.items():
        yield f"{place(side)}: {counted(count, 'more finding')}; --format json lists all\n", ""
    yield from located("note", report.notes)
    yield from located("problem", report.problems)
    yield summary(report) + "\n", "bold"


def render(report: Report) -> str:
    return "".join(text for text, _ in styled(report))
