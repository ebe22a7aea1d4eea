"""Runs a comparison from its files to its report. Paths are relative to the project's root."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

from reqlint.detectors import check_choice
from reqlint.documents import read_documents
from reqlint.files import unread_files
from reqlint.history import memory
from reqlint.history.accepted import without_accepted
from reqlint.history.comparisons import Comparison, former_reading
from reqlint.history.lineage import Lineage
from reqlint.history.novelty import dated
from reqlint.history.snapshots import Files, Snapshot
from reqlint.model import Document, Finding, Problem, Reading, Report, Requirement, Rule
from reqlint.progress import Progress, silent
from reqlint.readers.assembly import assemble
from reqlint.readers.selection import matches
from reqlint.rules import duplicate_id
from reqlint.settings import ReadSettings, Settings
from reqlint.workspace import Workspace

NOTHING_FOUND = (
    "found no requirements; `reqlint list --verbose` says what was skipped, and `include` in"
    " reqlint.toml names files to read"
)


class Check:
    """One detector, with the target's settings, judges the target and its parents."""

    def __init__(
        self, comparison: Comparison, settings: Settings, progress: Progress = silent
    ) -> None:
        check_choice(settings)
        self._comparison = comparison
        self._target = comparison.target
        self._settings = settings
        self._progress = progress
        # The same in every mode, so that they all share one table of neighbours.
        self._project = os.pathsep.join(sorted(str(path.resolve()) for path in self._target.paths))
        self._workspace = Workspace(settings, project=self._project, progress=progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._workspace.cache.close()

    @cached_property
    def reading(self) -> Reading:
        self._workspace.set_blobs(self._files.hashes, self._files.fetch)
        reading = self._workspace.reading()
        return reading._replace(problems=(*self._files.unreadable, *reading.problems))

    def report(self, *, with_old: bool = False) -> Report:
        """`with_old` also judges the pairs that no change touched."""
        acceptances = self._target.acceptances()
        requirements = self.reading.requirements
        complete = with_old or not self._comparison.parents
        findings = self.findings(complete=complete)
        cache, name = self._workspace.cache, self._project + repr(self._settings)
        memory.remember_shown(cache, self._target.root, findings)
        report = self.reading.report(findings)._replace(
            notes=(*self.reading.notes, *self._empty_scopes()),
            comparison=self._comparison.label,
            changes_only=bool(self._comparison.parents),
        )
        report = without_accepted(report, acceptances, requirements, whole=self._target.is_whole)
        old = sum(not finding.new for finding in report.findings)
        if complete:
            memory.remember_all(cache, name, findings)
        else:
            old += memory.count_standing(
                cache, name, requirements, self._focus, findings, acceptances
            )
        return self._excusing_untouched(report)._replace(old=old)

    def findings(self, *, complete: bool) -> tuple[Finding, ...]:
        """Accepted or not."""
        if not self.reading.requirements:
            return ()
        found = self._workspace.check().findings if complete else self._among_changed()
        if not self._comparison.parents:
            return found
        return tuple(dated(found, self._lineages, lambda it: self._workspace.detector.judge(it)))

    def _among_changed(self) -> tuple[Finding, ...]:
        found = self._workspace.check(self._focus).findings if self._focus else ()
        # IDs are compared apart from meanings, so that renumbering loads no model.
        ids = {each.id for lineage in self._lineages for each in lineage.arrived if each.id}
        if not ids or self._settings.profile != "default":
            return found
        requirements = self.reading.requirements
        clashes = duplicate_id.find([each for each in requirements if each.id in ids])
        return (
            *(finding for finding in found if finding.rule is not Rule.DUPLICATE_ID),
            *self._workspace.findings_of(clashes, requirements),
        )

    @cached_property
    def _files(self) -> Files:
        return self._target.files(self._settings.reading)

    @cached_property
    def _former_files(self) -> list[tuple[Files, ReadSettings]]:
        def of(parent: Snapshot) -> tuple[Files, ReadSettings]:
            reading = former_reading(parent, self._settings.reading)
            return parent.files(reading), reading

        return list(map(of, self._comparison.parents))

    @cached_property
    def _lineages(self) -> list[Lineage]:
        after = self.reading.requirements
        return [
            Lineage(assemble(self._former_documents(*former)).requirements, after)
            for former in self._former_files
        ]

    @cached_property
    def _focus(self) -> set[Requirement]:
        """A new pair has a changed side against every parent, so any one parent's will do."""
        return min((lineage.changed for lineage in self._lineages), key=len)

    def _former_documents(self, files: Files, reading: ReadSettings) -> Mapping[str, Document]:
        read_alike = reading == self._settings.reading
        same = files.hashes.items() & self._files.hashes.items() if read_alike else set()
        documents = {path: self._workspace.documents[path] for path, _ in same}
        others = {path: blob for path, blob in files.hashes.items() if path not in documents}
        cache = self._workspace.cache
        return documents | read_documents(others, files.fetch, reading, cache, self._progress)

    def _excusing_untouched(self, report: Report) -> Report:
        """Of the files that a change leaves alone, only the broken ones are mentioned."""

        def is_untouched(remark: Problem) -> bool:
            blob = self._files.hashes.get(remark.path)
            formers = (files.hashes.get(remark.path) for files, _ in self._former_files)
            return blob is not None and blob in formers

        excused = [
            problem._replace(message=f"not checked, as before this change: {problem.message}")
            for problem in report.problems
            if is_untouched(problem)
        ]
        return report._replace(
            problems=tuple(problem for problem in report.problems if not is_untouched(problem)),
            notes=(*excused, *(note for note in report.notes if not is_untouched(note))),
        )

    def _empty_scopes(self) -> Iterator[Problem]:
        patterns: Sequence[str] = self._settings.reading.include if self._target.is_whole else ()
        for pattern in patterns:
            matching = (matches(path, (pattern,)) for path in self._files.hashes)
            if not pattern.startswith("!") and not any(matching):
                yield Problem(".", 1, f"the `include` pattern '{pattern}' matches no file")
        yield from unread_files(self._target.root, self._target.paths, self._settings.reading)
        if not self.reading.requirements:
            yield Problem(".", 1, NOTHING_FOUND)
