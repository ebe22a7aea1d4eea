"""A project's files at one moment: in a commit, in the index or on disk."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reqlint.config import SETTINGS_FILES, load_settings, read_settings, settings_content
from reqlint.errors import ReqlintError
from reqlint.history import ACCEPTED_FILE
from reqlint.model import Problem
from reqlint.readers.selection import is_candidate
from reqlint.settings import ReadSettings, Settings

if TYPE_CHECKING:
    from reqlint.git import Repository
    from reqlint.history.accepted_file import Acceptance

# Every commit imports this module, so what only some need is imported where it is used.


class Files(NamedTuple):
    hashes: Mapping[str, str]
    """Git's blob hash of each candidate file."""
    fetch: Callable[[Sequence[str]], Mapping[str, bytes]]
    unreadable: Sequence[Problem] = ()


class Snapshot:
    """Some paths of a project. This one is empty, as before the first commit."""

    def __init__(self, root: Path, paths: Sequence[Path]) -> None:
        self.root = root
        self.paths = paths

    def settings(self) -> Settings:
        return Settings()

    def acceptances(self) -> "list[Acceptance]":
        return []

    def files(self, reading: ReadSettings) -> Files:
        return Files({}, lambda _: {})

    @cached_property
    def linked_settings(self) -> dict[str, str]:
        """For each settings file that is a link, its target's name; empty if that is outside."""
        links = (name for name in SETTINGS_FILES if os.path.islink(self.root / name))
        targets = {name: Path(os.path.realpath(self.root / name)) for name in links}
        return {
            name: file.relative_to(self.root).as_posix() if file.is_relative_to(self.root) else ""
            for name, file in targets.items()
        }

    @cached_property
    def is_whole(self) -> bool:
        return any(path.resolve() == self.root for path in self.paths)


class Folder(Snapshot):
    """What is on disk, with or without Git."""

    def settings(self) -> Settings:
        return load_settings(self.root)

    def acceptances(self) -> "list[Acceptance]":
        from reqlint.history.accepted import load_accepted

        return load_accepted(self.root)

    def files(self, reading: ReadSettings) -> Files:
        from reqlint.files import find_files

        return _from_disk(self.root, find_files(self.root, self.paths, reading))


class Stored(Snapshot):
    """A commit, or with no revision the index."""

    def __init__(self, repository: "Repository", paths: Sequence[Path], revision: str = "") -> None:
        super().__init__(repository.root, paths)
        self._repository = repository
        self._revision = revision

    def settings(self) -> Settings:
        return read_settings(self.root, self._own_files.get)

    def acceptances(self) -> "list[Acceptance]":
        from reqlint.history.accepted_file import parse

        return parse(self._own_files.get(ACCEPTED_FILE, b""))

    def files(self, reading: ReadSettings) -> Files:
        hashes = {path: self.listing[path] for path in self.chosen(self.listing, reading)}
        for path in (*hashes, *SETTINGS_FILES, ACCEPTED_FILE):
            if self.listing.get(path) == "":
                raise ReqlintError(f"{path} has an unresolved merge conflict; mend and stage it")
        return Files(hashes, self.fetch)

    @cached_property
    def listing(self) -> dict[str, str]:
        return self._repository.tree(self._revision) if self._revision else self._repository.index()

    def chosen(self, names: Iterable[str], reading: ReadSettings) -> list[str]:
        if not self.is_whole:
            inside = tuple(f"{_name_of(path, self.root)}/" for path in self.paths)
            names = (name for name in names if f"{name}/".startswith(inside))
        return [name for name in names if is_candidate(name, reading)]

    def fetch(self, names: Sequence[str]) -> dict[str, bytes]:
        contents = {}
        blobs = self._repository.blobs([self.listing[name] for name in names])
        for name, content in zip(names, blobs, strict=True):
            if content is None:
                raise ReqlintError(f"Git lacks the content of {name}; run `git fetch --refetch`")
            contents[name] = content
        return contents

    def contents(self, names: Sequence[str]) -> dict[str, bytes]:
        """Those of the files that there are, without listing all the others."""
        return self._repository.files(self._revision, names)

    @cached_property
    def _own_files(self) -> dict[str, bytes]:
        found = self.contents([*SETTINGS_FILES, *self.linked_settings.values(), ACCEPTED_FILE])
        for name, target in self.linked_settings.items():
            # Of a link, Git holds only the path; and its target may be outside the project.
            if found.get(name) == os.readlink(os.fsencode(self.root / name)):
                found[name] = found.get(target, settings_content(self.root, name) or b"")
        return found


class Working(Folder):
    """The working files as Git sees them: without submodules, with what is sparse on disk."""

    def __init__(self, repository: "Repository", paths: Sequence[Path], *, untracked: bool) -> None:
        super().__init__(repository.root, paths)
        self._index = Stored(repository, paths)
        self.changes = repository.status(untracked=untracked)

    def acceptances(self) -> "list[Acceptance]":
        on_disk = self.changes.get(ACCEPTED_FILE) or os.path.exists(self.root / ACCEPTED_FILE)
        return super().acceptances() if on_disk else self._index.acceptances()

    def files(self, reading: ReadSettings) -> Files:
        from reqlint.files import is_plain

        listing = self._index.listing
        edited = self._index.chosen(filter(self.changes.get, self.changes), reading)
        disk = _from_disk(self.root, [name for name in edited if is_plain(self.root / name)])
        staged = (name for name in listing if not self.changes.get(name))
        hashes = {name: listing[name] for name in self._index.chosen(staged, reading)}

        def fetch(names: Sequence[str]) -> Mapping[str, bytes]:
            return {**disk.fetch(names), **self._index.fetch([n for n in names if n in hashes])}

        return Files({**hashes, **disk.hashes}, fetch, disk.unreadable)


def _from_disk(root: Path, names: Iterable[str]) -> Files:
    from reqlint.documents import blob_hash
    from reqlint.files import load_files

    contents, unreadable = load_files(root, names)
    hashes = {name: blob_hash(content) for name, content in contents.items()}
    return Files(hashes, lambda _: contents, unreadable)


def _name_of(path: Path, root: Path) -> str:
    if not path.resolve().is_relative_to(root):
        raise ReqlintError(f"{path} is outside the project at {root}; run reqlint there")
    return path.resolve().relative_to(root).as_posix()
