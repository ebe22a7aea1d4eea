"""Questions to Git. None of them writes to the index or the working tree."""

import os
import subprocess
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from reqlint.errors import ReqlintError

REGULAR_FILE = "100"
"""How the modes of files start, and not those of links and submodules."""


class NoRepository(ReqlintError):
    pass


class Repository:
    """The repository that holds a project. Its answers name files relative to the project."""

    def __init__(self, root: Path) -> None:
        self.root = root
        # With GIT_DIR, which hooks get in a linked worktree, Git takes its folder for the top.
        self._top = Path.cwd() if "GIT_DIR" in os.environ else root
        asked = ("--show-cdup", "--absolute-git-dir", "--quiet", "--verify", "HEAD^{commit}")
        answer = self._call("rev-parse", *asked)
        if answer.returncode > 1:
            raise NoRepository(f"{_complaint(answer)}; `reqlint check --all` needs no Git")
        upwards, _, rest = os.fsdecode(answer.stdout).removesuffix("\n").partition("\n")
        folder, _, self.head = (rest, "", "") if answer.returncode else rest.rpartition("\n")
        self._folder = Path(folder)
        self._top = (self._top / upwards).resolve()
        if not root.is_relative_to(self._top):
            raise NoRepository(f"{root} is outside the repository at {self._top}")
        self._prefix = "" if root == self._top else f"{root.relative_to(self._top).as_posix()}/"

    @cached_property
    def parents(self) -> list[str]:
        """Those of the commit that is being made."""
        merge_head = self._folder / "MERGE_HEAD"
        merged = merge_head.read_text().split() if merge_head.is_file() else []
        # A merge without conflicts runs its hook before it writes MERGE_HEAD.
        merged += [name.removeprefix("GITHEAD_") for name in os.environ if name[:8] == "GITHEAD_"]
        return list(dict.fromkeys(filter(None, [self.head, *merged])))

    def commit(self, name: str) -> str | None:
        asked = ("--quiet", "--verify", "--end-of-options", f"{name}^{{commit}}")
        return self._call("rev-parse", *asked).stdout.decode().strip() or None

    def merge_bases(self, base: str, tips: Sequence[str]) -> list[str]:
        return self._call("merge-base", "--all", base, *tips).stdout.decode().split()

    def is_shallow(self) -> bool:
        return self._output("rev-parse", "--is-shallow-repository").startswith(b"true")

    def tree(self, commit: str) -> dict[str, str]:
        """The blob of each file."""
        entries = self._entries("ls-tree", "-r", "-z", commit)
        return {
            path: about.rpartition(" ")[2]
            for about, path in entries
            if about.startswith(REGULAR_FILE)
        }

    def index(self) -> dict[str, str]:
        """The blob of each file; an empty string for one with unresolved conflicts."""
        entries = self._entries("ls-files", "--stage", "-z")
        return {
            path: about[7:-2] if about.endswith("0") else ""
            for about, path in entries
            if about.startswith(REGULAR_FILE)
        }

    def staged_paths(self, commit: str) -> list[str]:
        return self._names("diff-index", "--cached", "--name-only", "-z", commit)

    def status(self, *, untracked: bool) -> dict[str, bool]:
        """The files that differ from HEAD, each with whether the disk differs from the index."""
        asked = ("--porcelain", "-z", "--no-renames", "--ignore-submodules")
        lines = self._output("status", *asked, "-uall" if untracked else "-uno", *self._inside)
        return {
            line[3 + len(self._prefix) :]: line[1] != " "
            for line in os.fsdecode(lines).split("\0")[:-1]
        }

    def blobs(self, names: Sequence[str]) -> list[bytes | None]:
        """The content of each object; None where there is no such blob."""
        asked = os.fsencode("".join(f"{name}\n" for name in names))
        output = self._output("cat-file", "--batch=%(objecttype) %(objectsize)", given=asked)
        contents: list[bytes | None] = []
        position = 0
        for _ in names:
            start = output.index(b"\n", position) + 1
            kind, _, size = output[position : start - 1].rpartition(b" ")
            position = start + int(size) + 1 if size.isdigit() else start
            contents.append(output[start : position - 1] if kind == b"blob" else None)
        return contents

    def files(self, revision: str, paths: Sequence[str]) -> dict[str, bytes]:
        """Those that are in a commit, or with no revision in the index."""
        # Git takes one name to a line.
        asked = [path for path in paths if "\n" not in path]
        blobs = self.blobs([f"{revision or ':0'}:{self._prefix}{path}" for path in asked])
        return {path: blob for path, blob in zip(asked, blobs, strict=True) if blob is not None}

    def ignored_but_tracked(self) -> list[str]:
        return self._names("ls-files", "--cached", "--ignored", "--exclude-standard", "-z")

    @property
    def _inside(self) -> tuple[str, ...]:
        return ("--", self._prefix) if self._prefix else ("--",)

    def _names(self, *arguments: str) -> list[str]:
        names = os.fsdecode(self._output(*arguments, *self._inside)).split("\0")[:-1]
        return [name[len(self._prefix) :] for name in names]

    def _entries(self, *arguments: str) -> list[list[str]]:
        lines = os.fsdecode(self._output(*arguments, *self._inside)).split("\0")[:-1]
        return [line.replace(f"\t{self._prefix}", "\t", 1).split("\t", 1) for line in lines]

    def _output(self, *arguments: str, given: bytes = b"") -> bytes:
        answer = self._call(*arguments, given=given)
        if answer.returncode:
            raise ReqlintError(f"git {arguments[0]} failed: {_complaint(answer)}")
        return answer.stdout

    def _call(self, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        # Without the first option, `git status` refreshes the index.
        command = ["git", "--no-optional-locks", "--literal-pathspecs", *arguments]
        try:
            return subprocess.run(command, cwd=self._top, input=given, capture_output=True)
        except OSError as error:
            raise NoRepository(f"cannot run git: {error.strerror}; install it") from None


def _complaint(answer: subprocess.CompletedProcess[bytes]) -> str:
    return " ".join(answer.stderr.decode(errors="replace").removeprefix("fatal: ").split())
