"""The development specifications, and the new requirements that were written into them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from reqlint.model import Requirement, Statement
from training.pairs import FOLDER, Example, edited
from training.specs import by_place

DEVELOPMENT = FOLDER / "development"
# Past the end of any file, so that a new requirement is an item of its own.
FIRST_NEW_LINE = 100_000


class Edit(NamedTuple):
    label: str
    kind: str
    close: bool
    """It is the target with a few words replaced."""
    new: Requirement
    targets: tuple[Requirement, ...]
    """The statements of the item that it was written about."""


class Specification(NamedTuple):
    name: str
    requirements: list[Requirement]
    edits: list[Edit]


def specifications(public: Path | None) -> Iterator[Specification]:
    """Ours, and with a folder of public ones, those of them that have edits."""
    for file in sorted(DEVELOPMENT.glob("*.edits")):
        folders = (parent / file.stem for parent in (DEVELOPMENT, public) if parent)
        if folder := next(filter(Path.is_dir, folders), None):
            requirements = list(by_place(folder).values())
            yield Specification(file.stem, requirements, list(_edits(file, requirements)))


def short_pairs() -> Iterator[Example]:
    for line in (DEVELOPMENT / "short-pairs.txt").read_text("utf-8").splitlines():
        label, kind, first, second = line.split("|")
        yield Example(label, kind, "short-pairs", Statement(first), Statement(second))


def _edits(file: Path, requirements: Sequence[Requirement]) -> Iterator[Edit]:
    for number, line in enumerate(file.read_text("utf-8").splitlines(), FIRST_NEW_LINE):
        label, kind, target, beside, title, text = line.split("|")
        targets = _at(target, requirements)
        hosts = targets if beside == "=" else _at(beside, requirements)
        close = text.startswith("~")
        if close:
            text = next(filter(None, (edited(each.text, text) for each in targets)), "")
        if not (targets and hosts and text):
            raise ValueError(f"{file}:{number - FIRST_NEW_LINE + 1}: no such place or words")
        yield Edit(label, kind, close, _beside(hosts[0], title, text, number), targets)


def _at(place: str, requirements: Sequence[Requirement]) -> tuple[Requirement, ...]:
    path, _, line = place.rpartition(":")
    return tuple(
        each
        for each in requirements
        if each.path == path and each.line <= int(line) <= each.end_line
    )


def _beside(host: Requirement, title: str, text: str, line: int) -> Requirement:
    context = (*host.context[:-1], title) if title else host.context
    return Requirement(
        host.path,
        line,
        1,
        line,
        2,
        text,
        id=host.id and f"NEW-{line}",
        item_line=line,
        namespace=host.namespace,
        context=context,
        scope=host.scope,
        feature=host.feature,
    )
