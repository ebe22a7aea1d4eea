"""Finds and loads the files of a folder tree, with or without Git."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from reqlint.errors import ReqlintError
from reqlint.git import Repository
from reqlint.model import Problem
from reqlint.readers.limits import MAX_FILE_BYTES
from reqlint.readers.selection import SUFFIXES, is_candidate, is_foreign_folder, is_named_by_include
from reqlint.settings import ReadSettings

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_Ignores = tuple[tuple[str, "GitIgnoreSpec"], ...]
"""The `.gitignore` files in force, outermost first, each with its folder's prefix."""


def find_files(root: Path, paths: Sequence[Path], settings: ReadSettings) -> list[str]:
    """The candidates under `paths`, relative to `root` and sorted.

    A path that is asked for by name is searched even if `.gitignore` lists it. So is a file that
    Git tracks, since a commit holds it.
    """
    root = root.resolve()
    found: set[str] = set()
    tracked = _ignored_but_tracked(root)
    for path in paths:
        if not os.path.exists(path):
            raise ReqlintError(f"{path}: no such file or folder; check the path")
        target = path.resolve()
        if not target.is_relative_to(root):
            raise ReqlintError(f"{path} is outside the project at {root}; run reqlint there")
        if target.is_dir():
            found.update(_walk(root, target, settings))
            found.update(name for name in tracked if (root / name).is_relative_to(target))
        elif target.is_file():
            found.add(target.relative_to(root).as_posix())
    return sorted(name for name in found if is_candidate(name, settings))


def load_files(root: Path, names: Iterable[str]) -> tuple[dict[str, bytes], list[Problem]]:
    """Each file's content, cut one byte past the size limit, and the files that would not open."""
    contents: dict[str, bytes] = {}
    problems: list[Problem] = []
    for name in names:
        try:
            with open(os.path.join(root, name), "rb") as file:
                size = os.fstat(file.fileno()).st_size
                contents[name] = file.read(min(size, MAX_FILE_BYTES) + 1)
        except OSError as error:
            problems.append(Problem(name, 1, f"cannot read the file: {error.strerror}"))
    return contents, problems


def unread_files(root: Path, paths: Sequence[Path], settings: ReadSettings) -> Iterator[Problem]:
    """A note on each file that was asked for by name and is not one to read."""
    for file in (path.resolve() for path in paths if os.path.isfile(path)):
        name = file.relative_to(root.resolve()).as_posix()
        if not name.lower().endswith(SUFFIXES):
            yield Problem(name, 1, "not read: it is not Markdown, YAML, reST or StrictDoc by name")
        elif not is_candidate(name, settings):
            yield Problem(name, 1, "not read: `include`, `exclude` or its name leaves it out")


def is_plain(file: Path) -> bool:
    """A link on the way might lead out of the project."""
    return os.path.isfile(file) and file.resolve() == file


def _ignored_but_tracked(root: Path) -> list[str]:
    if not any(os.path.exists(folder / ".git") for folder in (root, *root.parents)):
        return []
    try:
        names = Repository(root).ignored_but_tracked()
    except ReqlintError:
        return []  # A check of the files on disk needs no Git.
    return [name for name in names if name.lower().endswith(SUFFIXES) and is_plain(root / name)]


def _walk(root: Path, top: Path, settings: ReadSettings) -> Iterator[str]:
    prefix = ""
    inherited: _Ignores = ()
    for part in top.relative_to(root).parts:
        inherited += _read_ignores(root, prefix)
        prefix += f"{part}/"
    # The pattern that ignores a folder would also match all that is in it.
    pending = [(prefix, () if _is_ignored(prefix, inherited) else inherited)]
    while pending:
        prefix, ignores = pending.pop()
        ignores += _read_ignores(root, prefix)
        for entry in _entries(root, prefix):
            name = prefix + entry.name
            # Links are never followed: a target inside the root is found under its own name.
            if entry.is_dir(follow_symlinks=False):
                # A submodule is another project, to a commit and so here too.
                submodule = os.path.isfile(os.path.join(entry.path, ".git"))
                unwanted = submodule or is_foreign_folder(name) or _is_ignored(f"{name}/", ignores)
                if not unwanted or is_named_by_include(entry.name, settings):
                    pending.append((f"{name}/", ignores))
            elif (
                entry.is_file(follow_symlinks=False)
                and is_candidate(name, settings)
                and (settings.include or not _is_ignored(name, ignores))
            ):
                yield name


def _entries(root: Path, prefix: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(os.path.join(root, prefix)) as entries:
            return list(entries)
    except OSError as error:
        raise ReqlintError(
            f"cannot list {prefix or root}: {error.strerror}; grant access or add it to .gitignore"
        ) from error


def _read_ignores(root: Path, prefix: str) -> _Ignores:
    path = os.path.join(root, prefix, ".gitignore")
    if not os.path.isfile(path) or os.path.islink(path):
        return ()
    from pathspec import GitIgnoreSpec

    try:
        lines = Path(path).read_text("utf-8-sig", "surrogateescape").splitlines()
    except OSError as error:
        raise ReqlintError(f"cannot read {prefix}.gitignore: {error.strerror}") from error
    spec = GitIgnoreSpec.from_lines(filter(_is_pattern, lines))
    return ((prefix, spec),)


def _is_pattern(line: str) -> bool:
    """Git passes over a malformed pattern; pathspec would reject the whole file."""
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _is_ignored(name: str, ignores: _Ignores) -> bool:
    for prefix, spec in reversed(ignores):
        verdict = spec.check_file(name[len(prefix) :]).include
        if verdict is not None:
            return verdict
    return False
