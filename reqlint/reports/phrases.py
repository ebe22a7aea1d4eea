"""What every format says of a report, and in which order."""

from collections import Counter
from collections.abc import Iterable

from reqlint.model import Finding, Problem, Report, Requirement, Severity
from reqlint.reports.terminal import counted, printable

SHOWN_PER_REQUIREMENT = 5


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


def summary(report: Report) -> str:
    age = "new " if report.changes_only else ""
    severities = Counter(finding.severity for finding in report.findings if finding.new)
    counts = [counted(severities[level], age + level) for level in Severity if severities[level]]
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
