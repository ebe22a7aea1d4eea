"""The order of a long check: open files first, and never deaf to typing for long."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from reqlint.model import Report, Requirement
from reqlint.progress import Progress
from reqlint.workspace import Workspace

LONG_WORK_STEPS = 200
FIRST_PATIENCE_SECONDS = 1.0
PATIENCE_GROWTH = 1.5


class Outdated(Exception):
    """The text changed during a check."""


class _LongWork(Exception):
    pass


class Stages:
    """For one workspace, whose progress callback must be `on_progress`."""

    def __init__(self, show: Progress, is_outdated: Callable[[], bool]) -> None:
        self._show = show
        self._is_outdated = is_outdated
        self._has_indexed = False
        self._has_finished = False
        self._stop_at_long_work = False
        self._patience = FIRST_PATIENCE_SECONDS
        self._started: float | None = None

    def on_progress(self, task: str, done: int, total: int) -> None:
        self._show(task, done, total)
        if self._started is None:
            return
        if self._stop_at_long_work and total >= LONG_WORK_STEPS:
            raise _LongWork
        if self._is_outdated() and time.monotonic() - self._started > self._patience:
            # Stopping loses the batch in hand. Growing patience lets a check end under any typing.
            self._patience *= PATIENCE_GROWTH
            raise Outdated

    def reports(
        self, workspace: Workspace, open_files: Collection[str]
    ) -> Iterator[tuple[Report, bool]]:
        """Ever fuller reports, each with whether it is the whole. Raises Outdated to give way."""
        self._started = time.monotonic()
        try:
            report = self._unless_long(workspace)
            if report is None:
                for partial in self._open_files_first(workspace, open_files):
                    yield partial, False
                report = workspace.check()
        finally:
            self._started = None
        self._has_indexed = self._has_finished = True
        self._patience = FIRST_PATIENCE_SECONDS
        yield report, True

    def _unless_long(self, workspace: Workspace) -> Report | None:
        # Once a whole report is on show, a partial one would take true findings away.
        self._stop_at_long_work = not self._has_finished
        try:
            with suppress(_LongWork):
                return workspace.check()
        finally:
            self._stop_at_long_work = False
        return None

    def _open_files_first(
        self, workspace: Workspace, open_files: Collection[str]
    ) -> Iterator[Report]:
        everything = workspace.reading().requirements
        focus = [each for each in everything if each.path in open_files and each.checked]
        if not focus:
            return
        # The paper's similarities depend on the whole set, so a part of it would mislead.
        if not self._has_indexed and workspace.settings.profile == "default":
            yield _among_themselves(workspace, focus)
        report = workspace.check(focus)
        self._has_indexed = True
        yield report


def _among_themselves(workspace: Workspace, some: list[Requirement]) -> Report:
    """Needs no other requirement to be embedded."""
    reading = workspace.reading()
    findings = workspace.findings_of(workspace.detector.find(some), reading.requirements)
    return reading.report(findings)
