"""Finds the findings that fingerprints name, and the acceptances that name none."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from reqlint.cache import Cache, cache_folder
from reqlint.errors import ReqlintError
from reqlint.fingerprints import LENGTH
from reqlint.git import NoRepository, Repository
from reqlint.history import memory
from reqlint.history.accepted import resolve
from reqlint.history.accepted_file import Acceptance
from reqlint.history.checks import Check
from reqlint.history.comparisons import Comparison, staged
from reqlint.history.snapshots import Folder, Snapshot, Stored, Working
from reqlint.model import Finding, Reading, Requirement
from reqlint.progress import Progress
from reqlint.settings import Settings

FINGERPRINT = re.compile(rf"[0-9a-f]{{{LENGTH}}}")


def look_up(
    root: Path, names: Sequence[str], adjusted: Callable[[Settings], Settings], progress: Progress
) -> list[tuple[Path, Finding]]:
    """Each finding with the root of its project, whether it is staged or on disk."""
    for name in names:
        if not FINGERPRINT.fullmatch(name):
            raise ReqlintError(f"'{name}' is no fingerprint; a report gives {LENGTH} hex digits")
    found = _recalled(root, names)
    for comparison in _searches(root) if set(names) - found.keys() else ():
        with Check(comparison, adjusted(comparison.target.settings()), progress) as check:
            for finding in check.findings(complete=not comparison.parents):
                found.setdefault(finding.fingerprint, (root, finding))
        if found.keys() >= set(names):
            break
    if missing := [name for name in names if name not in found]:
        raise ReqlintError(
            f"no finding has the fingerprint {', '.join(missing)}; it changes with the words,"
            " so run `reqlint check` for the present one"
        )
    return [found[name] for name in names]


def stale_acceptances(root: Path) -> tuple[list[Acceptance], list[Acceptance]]:
    """The entries whose pairs are gone, and those whose pairs may be in a file that is broken."""
    snapshots: list[Snapshot] = [Folder(root, [root])]
    with suppress(NoRepository):
        # A sparse checkout keeps files that are not on disk.
        snapshots.append(Working(Repository(root), [root], untracked=True))
    entries = snapshots[0].acceptances()
    unmatched, broken = set(entries), set()
    for reading in map(_reading, snapshots if entries else ()):
        unmatched &= set(resolve(entries, reading.requirements)[1])
        broken |= {problem.path for problem in reading.problems}

    def is_in_doubt(entry: Acceptance) -> bool:
        # A file that is gone may have become the broken one.
        paths = [side.path for side in entry.sides]
        return any(path in broken or (broken and not (root / path).exists()) for path in paths)

    gone = [entry for entry in entries if entry in unmatched]
    return [each for each in gone if not is_in_doubt(each)], list(filter(is_in_doubt, gone))


def _recalled(root: Path, names: Sequence[str]) -> dict[str, tuple[Path, Finding]]:
    """Those that a check has reported, if both sides still stand where they stood."""
    with closing(Cache(cache_folder())) as cache:
        shown = [each for name in names if (each := memory.recall_shown(cache, root, name))]
    standing = {each: _standing(each) for each in {its_root for its_root, _ in shown}}
    return {
        finding.fingerprint: (its_root, finding)
        for its_root, finding in shown
        if standing[its_root].issuperset(finding.sides)
    }


def _standing(root: Path) -> set[Requirement]:
    if not root.is_dir():
        return set()
    requirements = set(_reading(Folder(root, [root])).requirements)
    with suppress(ReqlintError):
        requirements.update(_reading(Stored(Repository(root), [root])).requirements)
    return requirements


def _reading(snapshot: Snapshot) -> Reading:
    with Check(Comparison(snapshot), snapshot.settings()) as check:
        return check.reading


def _searches(root: Path) -> Iterator[Comparison]:
    """The likeliest and cheapest first."""
    repository = None
    with suppress(NoRepository):
        repository = Repository(root)
    merged = repository is not None and all(repository.index().values())
    if repository and merged:
        yield staged(repository, [root])
    yield Comparison(Folder(root, [root]))
    if Path.cwd() != root:
        yield Comparison(Folder(root, [Path()]))
    if repository:
        yield Comparison(Working(repository, [root], untracked=False))
    if repository and merged:
        yield Comparison(Stored(repository, [root]))
