"""The JSON report, for programs."""

import json
from collections.abc import Iterable
from typing import Any

from reqlint.model import Finding, Problem, Report, Requirement

VERSION = 1


def side(requirement: Requirement) -> dict[str, Any]:
    keys = ("id", "path", "line", "column", "end_line", "end_column", "text", "context", "checked")
    return {key: getattr(requirement, key) for key in keys}


def finding(found: Finding) -> dict[str, Any]:
    return {
        "rule": found.rule,
        "severity": found.severity,
        "new": found.new,
        "fingerprint": found.fingerprint,
        "message": found.message,
        "sides": [
            side(requirement) | {"marks": marks}
            for requirement, marks in zip(found.sides, found.marks, strict=True)
        ],
    }


def places(problems: Iterable[Problem]) -> list[dict[str, Any]]:
    return [problem._asdict() for problem in problems]


def document(**content: Any) -> str:
    return json.dumps({"version": VERSION, **content}) + "\n"


def render(report: Report) -> str:
    return document(
        requirements=report.requirements,
        unchecked=report.unchecked,
        accepted=report.accepted,
        comparison=report.comparison or None,
        findings=[finding(found) for found in report.findings],
        problems=places(report.problems),
        notes=places(report.notes),
    )
