"""What `reqlint.check` and `reqlint.compare` do."""

import os
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from threading import Lock

from reqlint.cache import Cache
from reqlint.config import find_root, load_settings
from reqlint.errors import ReqlintError
from reqlint.history.checks import Check
from reqlint.history.comparisons import Comparison
from reqlint.history.snapshots import Folder
from reqlint.model import Finding, Report, Requirement
from reqlint.reports.paths import relocated_report
from reqlint.settings import Settings
from reqlint.workspace import Workspace

PathLike = str | os.PathLike[str]
_comparing = Lock()


def check(paths: PathLike | Iterable[PathLike] = ".", settings: Settings | None = None) -> Report:
    """Every unaccepted finding under the paths, by the project's settings unless others are given.

    Raises ReqlintError if the check cannot run.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    places = [Path(path) for path in given] or [Path()]
    root = find_root(places)
    with Check(Comparison(Folder(root, places)), settings or load_settings(root)) as run:
        return relocated_report(root, run.report())


def compare(a: str, b: str, settings: Settings | None = None) -> Finding | None:
    """The finding on two statements of one scope, or None if they can stand together."""
    sides = lone_statement(a, 1), lone_statement(b, 2)
    with _comparing:
        workspace = Workspace(settings, cache=Cache(None)) if settings else _default_workspace()
        clashes = filter(None, workspace.detector.judge([sides]))
        findings = workspace.findings_of(clashes, sides)
    return findings[0].swapped() if findings else None


def lone_statement(text: str, line: int) -> Requirement:
    from reqlint.readers.limits import MAX_STATEMENT_CHARACTERS

    words = " ".join(unicodedata.normalize("NFC", text.encode(errors="replace").decode()).split())
    if not 0 < len(words) <= MAX_STATEMENT_CHARACTERS:
        raise ReqlintError(f"a statement must have 1 to {MAX_STATEMENT_CHARACTERS:,} characters")
    return Requirement("", line, 1, line, len(words) + 1, words)


@lru_cache(maxsize=1)
def _default_workspace() -> Workspace:
    """Keeps the models loaded between calls."""
    return Workspace(cache=Cache(None))
