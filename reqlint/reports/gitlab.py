"""GitLab's Code Quality report."""

import json
from hashlib import sha256
from typing import Any

from reqlint.model import Finding, Problem, Report, Severity
from reqlint.reports.phrases import gravest_first, one_line
from reqlint.reports.terminal import printable

SEVERITIES = {Severity.ERROR: "major", Severity.WARNING: "minor"}


def render(report: Report) -> str:
    problems = map(_problem, dict.fromkeys(report.problems))
    return json.dumps([*problems, *map(_finding, gravest_first(report.findings))]) + "\n"


def _finding(finding: Finding) -> dict[str, Any]:
    side = finding.sides[0]
    return {
        "description": f"{one_line(finding)} ({finding.fingerprint})",
        "check_name": finding.rule,
        "fingerprint": finding.fingerprint,
        "severity": SEVERITIES[finding.severity],
        "location": _location(side.path, side.line, side.end_line),
    }


def _problem(problem: Problem) -> dict[str, Any]:
    return {
        "description": printable(problem.message),
        "check_name": "unreadable-file",
        "fingerprint": sha256(ascii(problem).encode()).hexdigest(),
        "severity": "blocker",
        "location": _location(problem.path, problem.line, problem.line),
    }


def _location(path: str, begin: int, end: int) -> dict[str, Any]:
    # Ruby's parser rejects the lone surrogates of a name that is not UTF-8.
    return {"path": path.encode(errors="replace").decode(), "lines": {"begin": begin, "end": end}}
