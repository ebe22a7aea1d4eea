"""The one thread that reads the disk and runs the models."""

import logging
import os
import time
from collections.abc import Callable
from pathlib import Path
from threading import Condition, Thread
from typing import NamedTuple

from reqlint.progress import Progress
from reqlint_server.options import Options
from reqlint_server.project import Project
from reqlint_server.snapshot import Snapshot
from reqlint_server.sources import Source, path_of
from reqlint_server.stages import Outdated

# However large the tree, polling takes at most this share of a core.
POLLING_SHARE = 0.02


class Inputs(NamedTuple):
    """All that the client has told the server, at one moment."""

    folders: tuple[Path, ...] = ()
    buffers: tuple[Source, ...] = ()
    """The file that was edited last comes first."""


class Listener(NamedTuple):
    """Called in the worker's thread."""

    results: Callable[[Inputs, list[Snapshot]], object]
    progress: Progress
    idle: Callable[[], None]
    crashed: Callable[[str], object]


class Worker:
    def __init__(self, options: Options, listener: Listener) -> None:
        self._options = options
        self._listener = listener
        self._changed = Condition()
        self._newest = self._current = Inputs()
        self._due: float | None = None
        self._scan_wanted = self._retry_wanted = False
        self._scan_seconds = 0.0
        self._projects: dict[Path, Project] = {}
        self._snapshots: dict[Path, Snapshot] = {}
        self._reported: Inputs | None = None
        Thread(target=self._run, name="analysis", daemon=True).start()

    def submit(self, inputs: Inputs, *, scan: bool = False, retry: bool = False) -> None:
        """Replaces whatever is waiting. `retry` tries again a check that could not run."""
        with self._changed:
            # A build that keeps writing files must not put off the check as typing does.
            if self._due is None or inputs is not self._newest:
                self._due = time.monotonic() + self._options.debounce_seconds
            self._newest = inputs
            self._scan_wanted |= scan
            self._retry_wanted |= retry
            self._changed.notify()

    def _run(self) -> None:
        while True:
            scan, retry = self._wait()
            try:
                self._analyse(scan, retry)
            except Outdated:
                continue
            except Exception as error:  # The thread must outlive a fault in reqlint.
                logging.exception("analysis failed")
                self._listener.crashed(f"unexpected {type(error).__name__}: {error}; see the log")
            self._listener.idle()

    def _wait(self) -> tuple[bool, bool]:
        """Until typing pauses or a poll is due. Returns whether to scan, and whether to retry."""
        poll = self._options.poll_seconds
        timeout = max(poll, self._scan_seconds / POLLING_SHARE) if poll else None
        with self._changed:
            asked = self._changed.wait_for(lambda: self._due is not None, timeout)
            while self._due is not None and (left := self._due - time.monotonic()) > 0:
                self._changed.wait(left)
            wanted = self._scan_wanted or not asked, self._retry_wanted
            self._current, self._due = self._newest, None
            self._scan_wanted = self._retry_wanted = False
        return wanted

    def _is_outdated(self) -> bool:
        return self._newest is not self._current

    def _analyse(self, scan: bool, retry: bool) -> None:
        scopes = _scopes(self._current)
        for scope in self._projects.keys() - set(scopes):
            self._projects.pop(scope).close()
            self._snapshots.pop(scope, None)
        started = time.thread_time()
        for scope in scopes:
            if is_new := scope not in self._projects:
                self._projects[scope] = Project(scope, self._listener.progress, self._is_outdated)
            if scan or is_new:
                self._projects[scope].scan()
            if retry:
                self._projects[scope].retry()
        if scan:
            self._scan_seconds = time.thread_time() - started
        for scope in scopes:
            for snapshot in self._projects[scope].snapshots(self._current.buffers):
                self._snapshots[scope] = snapshot
                self._report()
        # The last results may have been dropped for an edit that then changed nothing.
        if self._reported is not self._current:
            self._report()

    def _report(self) -> None:
        self._reported = self._current
        outermost_first = sorted(self._snapshots, key=lambda scope: len(scope.parts))
        self._listener.results(self._current, [self._snapshots[each] for each in outermost_first])


def _scopes(inputs: Inputs) -> list[Path]:
    """The folders, and each open file that lies in none; those of open files come first."""
    real = {Path(os.path.realpath(folder)): folder for folder in inputs.folders}
    scopes = []
    for path in filter(None, (path_of(buffer.uri) for buffer in inputs.buffers)):
        parents = Path(os.path.realpath(path)).parents
        scopes += [real[parent] for parent in parents if parent in real] or [path]
    return list(dict.fromkeys([*scopes, *real.values()]))
