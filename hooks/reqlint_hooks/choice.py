"""Tells from how the hook was started what it should compare."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from reqlint.cli.check import asked_comparison, repository_of
from reqlint.config import find_root
from reqlint.git import NoRepository
from reqlint.history import comparisons
from reqlint.history.comparisons import Comparison
from reqlint.history.snapshots import Folder, Working


def chosen_comparison(options: argparse.Namespace) -> Comparison:
    paths = options.paths or [Path()]
    if options.all:
        return _everything(Folder(find_root(paths), paths), "as asked")
    if options.staged or options.base is not None:
        return asked_comparison(options)
    if base := os.environ.get("PRE_COMMIT_FROM_REF"):
        tip = os.environ.get("PRE_COMMIT_TO_REF", "")
        return comparisons.since(repository_of(paths), paths, base, tip)
    # Git sets this for the hooks of a commit, and nothing else does.
    if "GIT_INDEX_FILE" in os.environ:
        return comparisons.staged(repository_of(paths), paths)
    return _by_hand(paths)


def _by_hand(paths: Sequence[Path]) -> Comparison:
    try:
        repository = repository_of(paths)
    except NoRepository:
        return _everything(Folder(find_root(paths), paths), "no Git history")
    working = Working(repository, paths, untracked=False)
    if not working.changes:
        return _everything(working, "no change and no base")
    # A build step that rewrote some file must not turn `--all-files` into an empty pass.
    in_ci = os.environ.get("CI") and "PRE_COMMIT" in os.environ
    if in_ci and comparisons.staged(repository, paths).is_irrelevant():
        return _everything(working, "no changed requirement and no base")
    return comparisons.uncommitted(repository, working)


def _everything(target: Folder, cause: str) -> Comparison:
    return Comparison(target, label=f"all files, {cause}: every finding counts")
