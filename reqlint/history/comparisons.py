"""What is checked, and what it is held against."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from reqlint.config import SETTINGS_FILES
from reqlint.errors import ReqlintError
from reqlint.git import Repository
from reqlint.history import ACCEPTED_FILE
from reqlint.history.snapshots import Snapshot, Stored, Working
from reqlint.readers.selection import SUFFIXES, is_candidate
from reqlint.settings import ReadSettings

SHORT = 8
# More files than this are left to the whole check, which shows its progress.
FEW_FILES = 30
UNSHALLOW = "run `git fetch --unshallow` (in GitHub Actions, check out with `fetch-depth: 0`)"


class Comparison(NamedTuple):
    target: Snapshot
    parents: tuple[Snapshot, ...] = ()
    """A finding is new if none of them had it. With none, every finding counts."""
    label: str = ""
    touched: Callable[[], Iterable[str]] | None = None
    """Quickly names the files that differ from the first parent's."""

    def is_irrelevant(self) -> bool:
        """Whether the names of the changed files show that nothing can be new."""
        return self._relevant_files() == []

    def changes_no_requirement(self) -> bool:
        """Whether the changed files alone show it. If not, a whole check may still find so."""
        names = self._relevant_files()
        if not names:
            return names is not None
        before, after = self.parents[0], self.target
        if not (isinstance(before, Stored) and isinstance(after, Stored)):
            return False
        if len(names) > FEW_FILES or not all(name.lower().endswith(SUFFIXES) for name in names):
            return False
        from reqlint.history import prose

        return prose.is_all_that_changed(names, before, after)

    def _relevant_files(self) -> list[str] | None:
        if self.touched is None:
            return None
        settings_files = (*SETTINGS_FILES, *self.target.linked_settings.values())
        names = [
            name
            for name in self.touched()
            if name.lower().endswith(SUFFIXES) or name in (*settings_files, ACCEPTED_FILE)
        ]
        if not names:
            return []
        reading = self.target.settings().reading
        return [
            name
            for name in names
            if name == ACCEPTED_FILE
            or is_candidate(name, reading)
            or (name in settings_files and former_reading(self.parents[0], reading) != reading)
        ]


def former_reading(parent: Snapshot, present: ReadSettings) -> ReadSettings:
    """The commit that mends broken settings must not be stopped by them."""
    try:
        return parent.settings().reading
    except ReqlintError:
        return present


def staged(repository: Repository, paths: Sequence[Path]) -> Comparison:
    index = Stored(repository, paths)
    parents, names = _parents(repository, paths)
    head = repository.head
    return Comparison(
        index,
        parents,
        f"staged files against {names}",
        lambda: repository.staged_paths(head) if head else index.listing,
    )


def uncommitted(repository: Repository, working: Working) -> Comparison:
    parents, names = _parents(repository, working.paths)
    return Comparison(working, parents, f"working files against {names}", lambda: working.changes)


def since(repository: Repository, paths: Sequence[Path], base: str, tip: str = "") -> Comparison:
    """The working files, or the commit `tip`, against its merge base with `base`."""
    tips = [_commit(repository, tip)] if tip else repository.parents
    target = (
        Stored(repository, paths, tips[0]) if tip else Working(repository, paths, untracked=True)
    )
    name = _shortened(tip) or "working files"
    # Hosts give the first push of a branch such a base.
    if re.fullmatch("0{40}|0{64}", base):
        return Comparison(target, label=f"{name}; the base is all zeros, so every finding counts")
    bases = repository.merge_bases(_commit(repository, base), tips)
    if not bases:
        remedy = UNSHALLOW if repository.is_shallow() else "choose another base, or use --all"
        raise ReqlintError(f"found no merge base of {base} and {tip or 'HEAD'}; {remedy}")
    label = f"{name} against {' and '.join(commit[:SHORT] for commit in bases)}"
    if not bases[0].startswith(base):
        label += f", the merge base with {_shortened(base)}"
    return Comparison(target, tuple(Stored(repository, paths, commit) for commit in bases), label)


def require_paths(repository: Repository, paths: Sequence[Path]) -> None:
    """A misspelt path would hold no change, and so pass every check."""
    for path in paths:
        if not os.path.exists(path):
            name = Path(os.path.relpath(path, repository.root)).as_posix()
            revisions = ["", *repository.parents]
            listings = (Stored(repository, paths, revision).listing for revision in revisions)
            if not any(f"{file}/".startswith(f"{name}/") for files in listings for file in files):
                raise ReqlintError(f"{path}: no such file or folder; check the path")


def _parents(repository: Repository, paths: Sequence[Path]) -> tuple[tuple[Snapshot, ...], str]:
    if not repository.parents:
        return (Snapshot(repository.root, paths),), "the empty tree"
    names = ["HEAD", *(commit[:SHORT] for commit in repository.parents[1:])]
    parents = tuple(Stored(repository, paths, commit) for commit in repository.parents)
    return parents, " and ".join(names)


def _commit(repository: Repository, name: str) -> str:
    if commit := repository.commit(name):
        return commit
    import shlex

    branch = name.removeprefix("origin/")
    if re.search("[~^@]|^HEAD$|^$|^-", name):
        remedy = "check the name, or run `git fetch`"
    elif re.fullmatch("[0-9a-f]{40,}", name):
        remedy = f"run `git fetch origin {name}`"
    else:
        refspec = f"{branch}:{'refs/remotes/' if branch != name else ''}{name}"
        remedy = f"check the name, or run `git fetch origin {shlex.quote(refspec)}`"
    if repository.is_shallow():
        remedy += f"; this clone is shallow, so also {UNSHALLOW}"
    raise ReqlintError(f"unknown revision '{name}'; {remedy}")


def _shortened(name: str) -> str:
    return name[:SHORT] if re.fullmatch("[0-9a-f]{40,}", name) else name
