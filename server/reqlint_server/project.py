"""One workspace folder or lone file: what is on disk, with the open files laid over it."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from reqlint.config import SETTINGS_FILES, load_settings
from reqlint.errors import ReqlintError
from reqlint.files import load_files
from reqlint.history.accepted import ACCEPTED_FILE, Acceptance, load_accepted, without_accepted
from reqlint.model import Problem, Report
from reqlint.progress import Progress
from reqlint_server.disk import root_of, uri_of
from reqlint_server.engine import Engine
from reqlint_server.snapshot import Snapshot
from reqlint_server.sources import Source
from reqlint_server.stages import Outdated, Stages

# "reqlint.toml:3: why", or the TOML parser's "reqlint.toml is not ... (at line 3, column 1)".
LOCATED_ERROR = re.compile(r"(?P<name>[\w./-]+)(?::| .*\(at line )(?P<line>\d+)(?:: (?P<why>.*))?")


class Project:
    """Belongs to the worker's thread. Other threads see only its snapshots."""

    def __init__(self, scope: Path, show: Progress, is_outdated: Callable[[], bool]) -> None:
        self._scope = scope
        self._show = show
        self._is_outdated = is_outdated
        self._root = scope
        self._engine: Engine | None = None
        self._acceptances: Sequence[Acceptance] = ()
        self._failures: dict[str, str] = {}
        """By the step that failed: "scan", "accepted" or "check"."""
        self._shown: tuple[object, ...] = ()

    def close(self) -> None:
        if self._engine:
            self._engine.workspace.cache.close()
            self._engine = None

    def scan(self) -> None:
        """Take in the settings, the files and the accepted pairs as the disk has them now."""
        with self._attempt("scan"):
            root = root_of(self._scope)
            moved, self._root = root != self._root, root
            settings = load_settings(root)
            if moved or not self._engine or settings != self._engine.workspace.settings:
                self.close()
                self.retry()
                stages = Stages(self._show, self._is_outdated)
                self._engine = Engine(root, self._scope, settings, stages)
            self._engine.disk.scan()
        self._acceptances = ()
        with self._attempt("accepted"):
            self._acceptances = load_accepted(self._root)

    def retry(self) -> None:
        """A check that failed is not tried at each keystroke, since a download is slow to fail."""
        if self._failures.pop("check", None):
            self._shown = ()

    def snapshots(self, buffers: Iterable[Source]) -> Iterator[Snapshot]:
        """Ever fuller ones; none if nothing changed. Raises Outdated to give way."""
        engine = None if "scan" in self._failures else self._engine
        sources = engine.disk.sources | engine.named(buffers) if engine else {}
        unreadable = engine.disk.unreadable if engine else []
        state = (engine, sources, unreadable, self._acceptances)
        if (*state, self._failures) == self._shown:
            return
        self._shown = ()
        if engine is None:
            yield self._explained(Snapshot(self._root, Report(0)))
        else:
            engine.hold(sources)
            if "check" not in self._failures:
                with self._attempt("check"):
                    for report, whole in engine.reports():
                        yield self._snapshot(engine, report, whole)
                    engine.warm_up()
            if "check" in self._failures:
                reading = engine.workspace.reading()
                yield self._snapshot(engine, Report(0, (), reading.problems, reading.notes), False)
        self._shown = (*state, dict(self._failures))

    def _snapshot(self, engine: Engine, report: Report, whole: bool) -> Snapshot:
        requirements = engine.workspace.reading().requirements
        report = report._replace(problems=(*engine.disk.unreadable, *report.problems))
        is_everything = whole and os.path.realpath(self._scope) == str(self._root)
        report = without_accepted(report, self._acceptances, requirements, whole=is_everything)
        return self._explained(
            Snapshot(
                self._root,
                report,
                engine.sources,
                requirements,
                whole=whole,
                similar=engine.similar,
            )
        )

    def _explained(self, snapshot: Snapshot) -> Snapshot:
        """With the failures, each also marked in the file that it names."""
        failures = tuple(self._failures.values())
        problems = (*snapshot.report.problems, *filter(None, map(_located, failures)))
        names = {remark.path for remark in (*problems, *snapshot.report.notes)}
        others = {name: self._other_file(name) for name in names if name not in snapshot.sources}
        report = snapshot.report._replace(problems=problems)
        return replace(snapshot, report=report, others=others, failures=failures)

    def _other_file(self, name: str) -> Source:
        contents, _ = load_files(self._root, [name])
        return Source(uri_of(self._root / name, self._scope), contents.get(name, b""))

    @contextmanager
    def _attempt(self, step: str) -> Iterator[None]:
        self._failures.pop(step, None)
        try:
            yield
        except Outdated:
            raise
        except ReqlintError as error:
            self._failures[step] = str(error)
        except Exception as error:  # A fault in reqlint must not take the editor's server down.
            logging.exception("cannot check %s", self._scope)
            self._failures[step] = f"unexpected {type(error).__name__}: {error}; see the log"


def _located(failure: str) -> Problem | None:
    match = LOCATED_ERROR.match(failure)
    if not match or match["name"] not in (*SETTINGS_FILES, ACCEPTED_FILE):
        return None
    return Problem(match["name"], int(match["line"]), match["why"] or failure)
