"""What one check of one folder found. Requests are answered from it while the next one runs."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from reqlint.model import Finding, Problem, Report, Requirement, Severity
from reqlint_server.sources import Source

Similar = Callable[[Requirement], Sequence[tuple[Requirement, float]] | None]
"""Gives a requirement's nearest, or None while a check is running. It never waits."""


class Remark(NamedTuple):
    problem: Problem
    fails: bool
    """False for a note."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    root: Path
    report: Report
    sources: Mapping[str, Source] = field(default_factory=dict)
    """By name, which is the path from the root."""
    requirements: Sequence[Requirement] = ()
    others: Mapping[str, Source] = field(default_factory=dict)
    """Files that have a remark and are not read for requirements, such as the settings."""
    failures: tuple[str, ...] = ()
    """Why the check could not run, or not as the project wants it."""
    whole: bool = False
    """Every pair was checked."""
    similar: Similar = lambda _: None

    @cached_property
    def open_names(self) -> dict[str, str]:
        """The name of each open file, by its URI."""
        return {source.uri: name for name, source in self.sources.items() if source.is_open}

    @cached_property
    def findings_by_file(self) -> dict[str, list[Finding]]:
        """Each finding twice, with the side in the file first; errors before warnings."""
        files = defaultdict(list)
        for finding in sorted(self.report.findings, key=lambda f: f.severity != Severity.ERROR):
            for view in (finding, finding.swapped()):
                files[view.sides[0].path].append(view)
        return dict(files)

    @cached_property
    def remarks_by_file(self) -> dict[str, list[Remark]]:
        files = defaultdict(list)
        for problems, fails in ((self.report.problems, True), (self.report.notes, False)):
            for problem in problems:
                files[problem.path].append(Remark(problem, fails))
        return dict(files)

    def source(self, name: str) -> Source:
        return self.sources.get(name) or self.others[name]

    def requirements_in(self, name: str) -> list[Requirement]:
        return [requirement for requirement in self.requirements if requirement.path == name]

    def findings_on(self, requirement: Requirement) -> list[Finding]:
        """Each with that requirement first."""
        in_file = self.findings_by_file.get(requirement.path, ())
        return [finding for finding in in_file if finding.sides[0] == requirement]

    def nearest(self, requirement: Requirement) -> list[tuple[Requirement, float]] | None:
        # The detector may be a check ahead of this snapshot.
        found = self.similar(requirement) if self.whole else None
        return None if found is None else [each for each in found if each[0].path in self.sources]
