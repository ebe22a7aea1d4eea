"""SARIF 2.1.0, with what GitHub's code scanning needs of it."""

import json
import os
import re
from typing import Any
from urllib.parse import quote

from reqlint import __version__
from reqlint.model import Finding, Problem, Report, Requirement, Rule
from reqlint.reports.phrases import accept_command, gravest_first, is_about_a_file, named
from reqlint.reports.rules import description
from reqlint.reports.terminal import counted, printable
from reqlint.settings import DEFAULT_SEVERITIES

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
MAX_RESULTS = 25_000
"""GitHub rejects a run with more."""


def render(report: Report) -> str:
    findings = gravest_first(report.findings)
    notes = list(report.notes)
    if omitted := findings[MAX_RESULTS:]:
        notes.append(Problem(".", 1, f"left out {counted(len(omitted), 'more finding')}"))
    invocation = {
        "executionSuccessful": not report.problems,
        "toolExecutionNotifications": [
            *(_notification("error", problem) for problem in report.problems),
            *(_notification("note", note) for note in notes),
        ],
    }
    driver = {"name": "reqlint", "semanticVersion": __version__, "rules": list(map(_rule, Rule))}
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, report.changes_only) for finding in findings[:MAX_RESULTS]],
        "properties": {"requirements": report.requirements, "comparison": report.comparison},
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}) + "\n"


def _rule(rule: Rule) -> dict[str, Any]:
    paragraphs = description(rule).split("\n\n")
    return {
        "id": rule,
        "name": rule.title().replace("-", ""),
        "shortDescription": {"text": paragraphs[0].strip()},
        "fullDescription": {"text": " ".join(" ".join(paragraphs[:2]).split())},
        "help": {"text": description(rule)},
        "defaultConfiguration": {"level": DEFAULT_SEVERITIES[rule]},
    }


def _result(finding: Finding, compared: bool) -> dict[str, Any]:
    first, second = finding.sides
    link = f"[{_literal(named(second))}](1)"
    message = f'{_literal(finding.message)}. See {link}: "{_literal(second.text)}"'
    result = {
        "ruleId": finding.rule,
        "ruleIndex": list(Rule).index(finding.rule),
        "level": finding.severity,
        "message": {"text": f"{message}\nIf both may stand: {accept_command(finding)}"},
        "locations": [_location(first)],
        "relatedLocations": [
            {"id": 1, "message": {"text": _literal(second.text)}, **_location(second)}
        ],
        # GitHub reads only the first; its own would be one for all the findings of a line.
        "partialFingerprints": dict.fromkeys(
            ("primaryLocationLineHash", "reqlint/v1"), finding.fingerprint
        ),
    }
    if compared:
        result["baselineState"] = "new" if finding.new else "unchanged"
    return result


def _notification(level: str, problem: Problem) -> dict[str, Any]:
    places = [_place(problem.path, startLine=problem.line)] if is_about_a_file(problem) else []
    return {"level": level, "message": {"text": _literal(problem.message)}, "locations": places}


def _location(side: Requirement) -> dict[str, Any]:
    return _place(
        side.path,
        startLine=side.line,
        startColumn=side.column,
        endLine=side.end_line,
        endColumn=side.end_column,
    )


def _place(path: str, **region: int) -> dict[str, Any]:
    artifact = {"uri": quote(os.fsencode(path))}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _literal(text: str) -> str:
    """In a message, brackets would make a link and braces a placeholder."""
    return re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text)))
