"""Definitions, references and symbols."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from lsprotocol import types
from pygls.workspace import PositionCodec

from reqlint.model import Requirement
from reqlint.reports.terminal import printable
from reqlint.rules.kinship import refines
from reqlint_server.cursor import File
from reqlint_server.diagnostics import location_of
from reqlint_server.hover import SHOWN
from reqlint_server.snapshot import Snapshot

# Editors ask again as the query grows.
MAX_WORKSPACE_SYMBOLS = 500


def partners(file: File, requirement: Requirement) -> list[Requirement]:
    findings = file.snapshot.findings_on(requirement)
    return list(dict.fromkeys(finding.sides[1] for finding in findings))


def related(file: File, requirement: Requirement, with_itself: bool) -> list[Requirement]:
    """Its partners, its parents and children, and those most like it."""
    family = [
        other
        for other in file.snapshot.requirements
        if refines(requirement, other) or refines(other, requirement)
    ]
    nearest = [other for other, _ in (file.snapshot.nearest(requirement) or [])[:SHOWN]]
    itself = [requirement] if with_itself else []
    return list(dict.fromkeys([*itself, *partners(file, requirement), *family, *nearest]))


def document_symbols(file: File) -> list[types.SymbolInformation]:
    return list(_symbols(file.snapshot.requirements_in(file.name), file.snapshot, file.codec))


def workspace_symbols(
    query: str, snapshots: Sequence[Snapshot], codec: PositionCodec
) -> list[types.SymbolInformation]:
    """Those whose ID and text hold every word of the query."""
    words = query.casefold().split()

    def matches(requirement: Requirement) -> bool:
        name = _name(requirement).casefold()
        return all(word in name for word in words)

    symbols = (
        symbol
        for snapshot in snapshots
        for symbol in _symbols(filter(matches, snapshot.requirements), snapshot, codec)
    )
    return list(islice(symbols, MAX_WORKSPACE_SYMBOLS))


def _name(requirement: Requirement) -> str:
    return f"{requirement.id}: {requirement.text}" if requirement.id else requirement.text


def _symbols(
    requirements: Iterable[Requirement], snapshot: Snapshot, codec: PositionCodec
) -> Iterator[types.SymbolInformation]:
    for requirement in requirements:
        yield types.SymbolInformation(
            name=printable(_name(requirement)),
            kind=types.SymbolKind.Key,
            location=location_of(requirement, snapshot, codec),
            container_name=printable(requirement.context[-1]) if requirement.context else None,
        )
