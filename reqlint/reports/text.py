"""The report for a person at a terminal."""

import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from reqlint.model import Finding, Problem, Report, Requirement, Severity, Span
from reqlint.reports.terminal import Styled, counted, printable

SHOWN_PER_REQUIREMENT = 5
NOTES_IN_BRIEF = 3
COLOURS = {Severity.ERROR: "bold red", Severity.WARNING: "bold yellow"}
GUTTER = "    | "


def thinned(findings: Iterable[Finding]) -> tuple[list[Finding], Counter[Requirement]]:
    """The findings to show, and how many were left out for each requirement that has many."""
    kept: list[Finding] = []
    seen: Counter[Requirement] = Counter()
    omitted: Counter[Requirement] = Counter()
    for finding in findings:
        busiest = max(finding.sides, key=seen.__getitem__)
        if seen[busiest] >= SHOWN_PER_REQUIREMENT:
            omitted[busiest] += 1
        else:
            kept.append(finding)
            seen.update(finding.sides)
    return kept, omitted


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


def accept_command(finding: Finding) -> str:
    return f'reqlint accept {finding.fingerprint} --reason "..."'


def named(side: Requirement) -> str:
    return f"{side.id} at {side.path}:{side.line}" if side.id else f"{side.path}:{side.line}"


def one_line(finding: Finding) -> str:
    """For formats that give a finding one place, which is its first side's."""
    other = finding.sides[1]
    return printable(f'{finding.message}. See {named(other)}: "{other.text}"')


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda found: (not found.new, found.severity != Severity.ERROR))


def is_about_a_file(problem: Problem) -> bool:
    """Others are about the project, whose path is `.` or a run of `..`."""
    return bool(problem.path.strip("./"))


def _prefix(problem: Problem) -> str:
    return f"{problem.path}:{problem.line}: " if is_about_a_file(problem) else ""


def located(label: str, problems: Iterable[Problem]) -> Iterator[Styled]:
    for problem in problems:
        yield printable(_prefix(problem)), ""
        yield label, "bold red" if label == "problem" else "bold"
        yield f": {printable(problem.message)}\n", ""


def summary(report: Report) -> str:
    age = "new " if report.changes_only else ""
    severities = Counter(finding.severity for finding in report.findings if finding.new)
    counts = [counted(severities[level], age + level) for level in COLOURS if severities[level]]
    found = " and ".join(counts) or f"no {age}conflicts"
    line = f"{found[0].upper()}{found[1:]} in {counted(report.requirements, 'requirement')}"
    if report.comparison:
        line += f" ({printable(report.comparison)})"
    remarks = {
        f"{counted(report.old, 'old finding')} known": report.old,
        f"{report.accepted:,} accepted": report.accepted,
        f"{counted(report.unchecked, 'statement')} not checked": report.unchecked,
        f"{counted(len(report.problems), 'problem')} kept the check from being whole": (
            len(report.problems)
        ),
    }
    return "; ".join([line, *(remark for remark, count in remarks.items() if count)]) + "."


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
