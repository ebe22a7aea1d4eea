"""What earlier checks found, kept in the cache. No finding and no exit code depends on it."""

import marshal
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from reqlint.cache import Cache, key_of
from reqlint.fingerprints import normalised
from reqlint.model import Finding, Requirement, Rule, Severity
from reqlint.versions import code_version

if TYPE_CHECKING:
    from reqlint.history.accepted_file import Acceptance


def remember_shown(cache: Cache, root: Path, findings: Iterable[Finding]) -> None:
    """A fingerprint may depend on the paths and options of a check, which `accept` cannot know."""
    folders = {Path.cwd(), root}
    cache.put(
        {
            _key("shown", str(folder), finding.fingerprint): marshal.dumps(
                (str(root), _packed(finding))
            )
            for finding in findings
            for folder in folders
        }
    )


def recall_shown(cache: Cache, root: Path, fingerprint: str) -> tuple[Path, Finding] | None:
    """The finding last reported from this folder or for this project, and its project's root."""
    keys = [_key("shown", str(folder), fingerprint) for folder in (Path.cwd(), root)]
    saved = cache.get(keys)
    for key in filter(saved.get, keys):
        its_root, finding = marshal.loads(saved[key])
        return Path(its_root), _unpacked(finding)
    return None


def remember_all(cache: Cache, check: str, findings: Iterable[Finding]) -> None:
    """`check` names the files and the settings of a check that judged every pair."""
    pairs = [(found.fingerprint, *map(_standing, found.sides)) for found in findings]
    cache.put({_key("all", check): marshal.dumps(pairs)})


def count_standing(
    cache: Cache,
    check: str,
    requirements: Sequence[Requirement],
    changed: Collection[Requirement],
    findings: Iterable[Finding],
    acceptances: "Iterable[Acceptance]",
) -> int:
    """How many other findings of that check are unaccepted, and have both sides as they were."""
    pairs = [
        pair for saved in cache.get([_key("all", check)]).values() for pair in marshal.loads(saved)
    ]
    if not pairs:
        return 0
    texts = {side[0] for pair in pairs for side in pair[1:]}
    unchanged = {_standing(r) for r in requirements if r.text in texts and r not in changed}
    reported = {finding.fingerprint for finding in findings}
    accepted = {frozenset(normalised(side.text) for side in entry.sides) for entry in acceptances}
    return sum(
        name not in reported
        and unchanged.issuperset(sides)
        and frozenset(normalised(side[0]) for side in sides) not in accepted
        for name, *sides in pairs
    )


def _key(*parts: str) -> bytes:
    return key_of(code_version("history/memory.py", "model.py"), *parts)


def _standing(side: Requirement) -> tuple[object, ...]:
    return side.text, side.context, side.id


def _packed(finding: Finding) -> bytes:
    rule, severity, message, (first, second), marks, name, _ = finding
    sides = tuple(first), tuple(second)
    return marshal.dumps((rule.value, severity.value, message, sides, marks, name))


def _unpacked(content: bytes) -> Finding:
    rule, severity, message, (first, second), *rest = marshal.loads(content)
    sides = Requirement(*first), Requirement(*second)
    return Finding(Rule(rule), Severity(severity), message, sides, *rest)
