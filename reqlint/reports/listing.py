"""What was read, for a person and as JSON."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from reqlint.model import Problem, Reading, Requirement
from reqlint.reports import json
from reqlint.reports.terminal import Styled, counted, printable
from reqlint.reports.text import located


def _by_file(reading: Reading) -> dict[str, list[Requirement]]:
    files = defaultdict(list)
    for requirement in reading.requirements:
        files[requirement.path].append(requirement)
    return files


def as_json(reading: Reading, styles: Mapping[str, str], verbose: bool) -> str:
    content: dict[str, Any] = {
        "requirements": [
            json.side(requirement) | {"scope": requirement.scope, "parents": requirement.parents}
            for requirement in reading.requirements
        ],
        "files": [
            {"path": path, "style": styles[path], "requirements": len(requirements)}
            for path, requirements in _by_file(reading).items()
        ],
        "problems": json.places(reading.problems),
        "notes": json.places(reading.notes),
    }
    if verbose:
        content["skipped"] = json.places(reading.skipped)
    return json.document(**content)


def as_text(reading: Reading, styles: Mapping[str, str], verbose: bool) -> Iterator[Styled]:
    files = _by_file(reading)
    skipped: dict[str, list[Problem]] = defaultdict(list)
    for passage in reading.skipped if verbose else ():
        skipped[passage.path].append(passage)
    for path in sorted(files.keys() | skipped.keys()):
        yield printable(path), "bold"
        yield f": {styles[path]}, {_count(files[path])}\n" if path in files else "\n", ""
        if verbose:
            yield from _details(files.get(path, []), skipped[path])
    yield from located("note", reading.notes)
    yield from located("problem", reading.problems)
    yield _summary(reading, len(files), verbose) + "\n", "bold"


def _details(requirements: list[Requirement], skipped: list[Problem]) -> Iterator[Styled]:
    entries: list[Requirement | Problem] = [*requirements, *skipped]
    for entry in sorted(entries, key=lambda entry: entry.line):
        yield f"{entry.line:7}  ", "blue"
        if isinstance(entry, Problem):
            yield f"skipped: {printable(entry.message)}\n", "dim"
            continue
        if not entry.checked:
            yield "(not checked) ", "yellow"
        if entry.id:
            yield f"{printable(entry.id)}: ", "bold"
        yield printable(entry.text) + "\n", ""


def _count(requirements: Sequence[Requirement]) -> str:
    unchecked = sum(not requirement.checked for requirement in requirements)
    remark = f" ({unchecked:,} not checked)" if unchecked else ""
    return counted(len(requirements), "requirement") + remark


def _summary(reading: Reading, files: int, verbose: bool) -> str:
    if reading.requirements:
        summary = f"{_count(reading.requirements)} in {counted(files, 'file')}."
    else:
        summary = "No requirements were found."
    if reading.skipped and not verbose:
        summary += f" Skipped {counted(len(reading.skipped), 'passage')}; --verbose says why."
    return summary
