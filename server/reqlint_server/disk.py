"""The files of one folder as the disk has them. A scan reads only those that changed."""

import os
import time
import unicodedata
from contextlib import suppress
from pathlib import Path

from reqlint.config import SETTINGS_FILES, find_root
from reqlint.files import find_files, load_files
from reqlint.model import Problem
from reqlint.readers.selection import is_candidate
from reqlint.settings import ReadSettings
from reqlint_server.sources import Source

# A file system's clock may tick as rarely as this, and two writes in one tick look like one.
COARSEST_TICK_NS = 2 * 10**9

Stamp = tuple[int, int, int, int]


def root_of(scope: Path) -> Path:
    """The root that `reqlint check` would find if it were run in the scope's folder."""
    root = find_root([scope])
    # Failing all else `find_root` gives the working folder, which for a server is any folder.
    if any(os.path.exists(root / marker) for marker in (".git", *SETTINGS_FILES)):
        return root
    real = scope.resolve()
    return real if real.is_dir() else real.parent


def uri_of(path: Path, scope: Path) -> str:
    """A resolved path's URI through the scope, which the client may have opened by a link."""
    real_scope = os.path.realpath(scope)
    return (
        scope / path.relative_to(real_scope) if path.is_relative_to(real_scope) else path
    ).as_uri()


class Disk:
    def __init__(self, root: Path, scope: Path, settings: ReadSettings) -> None:
        """The scope is a folder or a lone file, as the client spells it. The root is resolved."""
        self.sources: dict[str, Source] = {}
        self.unreadable: list[Problem] = []
        self._root = root
        self._scope = scope
        self._real_scope = Path(os.path.realpath(scope))
        self._settings = settings
        self._stamps: dict[str, Stamp | None] = {}

    def scan(self) -> None:
        paths = [self._scope] if os.path.exists(self._scope) else []
        stamps = {}
        for name in find_files(self._root, paths, self._settings):
            with suppress(FileNotFoundError):
                stamps[name] = _stamp(os.path.join(self._root, name))
        stale = [
            name for name, stamp in stamps.items() if not stamp or stamp != self._stamps.get(name)
        ]
        contents, self.unreadable = load_files(self._root, stale)
        for problem in self.unreadable:
            del stamps[problem.path]
        self._stamps = stamps
        self.sources = {name: source for name, source in self.sources.items() if name in stamps}
        for name, content in contents.items():
            if name not in self.sources or self.sources[name].content != content:
                self.sources[name] = Source(uri_of(self._root / name, self._scope), content)

    def name_of(self, path: Path) -> str | None:
        """The name of a file that a check would read, or would read once it is saved."""
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self._real_scope):
            return None
        name = real.relative_to(self._root).as_posix()
        if name in self.sources:
            return name
        if not is_candidate(name, self._settings):
            return None
        return self._other_spelling(name) if os.path.exists(real) else name

    def _other_spelling(self, name: str) -> str | None:
        """macOS finds a file whatever the case of its name, and however accents are composed."""
        folded = _folded(name)
        for other in self.sources:
            with suppress(OSError):
                if _folded(other) == folded and (self._root / other).samefile(self._root / name):
                    return other
        return None


def _stamp(path: str) -> Stamp | None:
    """None if only reading the file can tell whether it changes."""
    try:
        status = os.stat(path)
    except PermissionError:
        return None
    if abs(time.time_ns() - status.st_mtime_ns) < COARSEST_TICK_NS:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
