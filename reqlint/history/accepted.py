"""Pairs that a team has decided may stand. All paths here are relative to the project's root."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from reqlint.errors import ReqlintError
from reqlint.fingerprints import normalised
from reqlint.history import ACCEPTED_FILE
from reqlint.history.accepted_file import Acceptance, Side, parse, rendered
from reqlint.model import Finding, Problem, Report, Requirement, Rule

__all__ = ["ACCEPTED_FILE", "Acceptance", "accept", "load_accepted", "without_accepted"]

# Git takes this from the file's own folder, so that no user's attributes need to be edited.
MERGE_BY_UNION = f"{os.path.basename(ACCEPTED_FILE)} merge=union\n"

_Pair = tuple[frozenset[Requirement], bool]
"""Two requirements, and whether the finding is about their IDs."""


def load_accepted(root: Path) -> list[Acceptance]:
    try:
        return parse((root / ACCEPTED_FILE).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise ReqlintError(f"cannot read {ACCEPTED_FILE}: {error.strerror}") from None


def accept(root: Path, findings: Iterable[Finding], reason: str) -> None:
    if not reason.strip():
        raise ReqlintError("give a reason that tells a reviewer why both may stand")
    entries = {entry.fingerprint: entry for entry in load_accepted(root)}
    for finding in findings:
        name = finding.fingerprint
        first, second = (
            Side(side.id, side.path, side.context, side.text) for side in _sorted_sides(finding)
        )
        comments = entries[name].comments if name in entries else ()
        entries[name] = Acceptance(name, finding.rule, reason.strip(), (first, second), 0, comments)
    save_accepted(root, entries.values())


def _sorted_sides(finding: Finding) -> list[Requirement]:
    """By text, so that two branches that accept one pair write the same lines."""
    return sorted(finding.sides, key=lambda side: (normalised(side.text), side[:3]))


def save_accepted(root: Path, acceptances: Iterable[Acceptance]) -> None:
    target = root / ACCEPTED_FILE
    draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(exist_ok=True)
        with suppress(FileExistsError), open(target.with_name(".gitattributes"), "xb") as file:
            file.write(MERGE_BY_UNION.encode())
        draft.write_bytes(rendered(acceptances))
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise ReqlintError(f"cannot write {ACCEPTED_FILE}: {error.strerror}") from None


def without_accepted(
    report: Report,
    acceptances: Sequence[Acceptance],
    requirements: Sequence[Requirement],
    *,
    whole: bool = True,
) -> Report:
    """Hides and counts the accepted findings, and notes the stale entries.

    `whole` says that the requirements are all the project's; if not, no entry is called stale.
    """
    if not acceptances:
        return report
    covered, unmatched = resolve(acceptances, requirements, report.findings)
    findings = tuple(found for found in report.findings if pair_of(found) not in covered)
    unread = {problem.path for problem in report.problems}
    notes = [
        Problem(
            ACCEPTED_FILE,
            entry.line,
            f"acceptance {entry.fingerprint} is stale, since its pair changed or is gone;"
            " `reqlint accept --prune` removes it",
        )
        for entry in unmatched
        if whole and unread.isdisjoint(side.path for side in entry.sides)
    ]
    return report._replace(
        findings=findings,
        accepted=report.accepted + len(report.findings) - len(findings),
        notes=(*report.notes, *notes),
    )


def pair_of(finding: Finding) -> _Pair:
    return frozenset(finding.sides), finding.rule is Rule.DUPLICATE_ID


def resolve(
    acceptances: Sequence[Acceptance],
    requirements: Sequence[Requirement],
    findings: Iterable[Finding] = (),
) -> tuple[dict[_Pair, Acceptance], list[Acceptance]]:
    """The one pair that each entry covers, and the entries that cover none."""
    copies: dict[str, list[Requirement]] = {
        normalised(side.text): [] for entry in acceptances for side in entry.sides
    }
    for requirement in requirements:
        if (text := normalised(requirement.text)) in copies:
            copies[text].append(requirement)
    named = {finding.fingerprint: finding for finding in findings}
    covered: dict[_Pair, Acceptance] = {}
    unmatched = []
    # A fingerprint that still stands settles which of several equal copies was meant.
    for entry in sorted(acceptances, key=lambda each: each.fingerprint not in named):
        meant = named[entry.fingerprint].sides if entry.fingerprint in named else ()
        about_ids = entry.rule is Rule.DUPLICATE_ID
        pairs = (
            (frozenset((first, second)), about_ids)
            for first, second in _candidates(entry.sides, copies, meant)
            if first.id == second.id or not about_ids
        )
        if pair := next((pair for pair in pairs if pair not in covered), None):
            covered[pair] = entry
        else:
            unmatched.append(entry)
    return covered, sorted(unmatched, key=lambda entry: entry.line)


def _candidates(
    sides: Sequence[Side], copies: Mapping[str, list[Requirement]], meant: Sequence[Requirement]
) -> Iterator[tuple[Requirement, Requirement]]:
    """The pairs that match equally well. The side with the surer match chooses first."""
    one, other = sorted(
        sides,
        key=lambda side: max((_match(side, c) for c in copies[normalised(side.text)]), default=()),
        reverse=True,
    )
    for first in _likeliest(one, copies[normalised(one.text)], meant):
        rest = [copy for copy in copies[normalised(other.text)] if copy != first]
        yield from ((first, second) for second in _likeliest(other, rest, meant))


def _likeliest(
    side: Side, copies: Sequence[Requirement], meant: Sequence[Requirement]
) -> list[Requirement]:
    best = max((_match(side, copy) for copy in copies), default=())
    equals = (copy for copy in copies if _match(side, copy) == best)
    return sorted(equals, key=lambda copy: copy not in meant)


def _match(side: Side, copy: Requirement) -> tuple[int, ...]:
    """IDs repeat from feature to feature and are renumbered, so no one likeness decides."""
    likenesses = side.id == copy.id, side.context == copy.context, side.path == copy.path
    return sum(likenesses), *likenesses
