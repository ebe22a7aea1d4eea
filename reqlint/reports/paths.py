"""Paths are relative to the project's root inside reqlint, and to the current folder outside."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

from reqlint.model import Finding, Problem, Report, Requirement

Placed = TypeVar("Placed", Requirement, Problem)


def from_here(root: Path, path: str) -> str:
    return _relative(root, path, os.getcwd())


@cache
def _relative(root: Path, path: str, here: str) -> str:
    target = root / path
    try:
        return os.path.relpath(target, here).replace(os.path.sep, "/")
    except ValueError:  # On Windows no relative path leads to another drive.
        return target.as_posix()


def relocated(root: Path, items: Iterable[Placed]) -> tuple[Placed, ...]:
    return tuple(item._replace(path=from_here(root, item.path)) for item in items)


def relocated_finding(root: Path, finding: Finding) -> Finding:
    first, second = relocated(root, finding.sides)
    return finding._replace(sides=(first, second))


def relocated_report(root: Path, report: Report) -> Report:
    return report._replace(
        findings=tuple(relocated_finding(root, finding) for finding in report.findings),
        problems=relocated(root, report.problems),
        notes=relocated(root, report.notes),
    )
